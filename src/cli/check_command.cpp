#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/model_file.hpp"
#include "tutti/formats/property_file.hpp"
#include "tutti/results/output_folder.hpp"
#include "tutti/results/tables.hpp"

namespace tutti {
namespace {

std::vector<Property> properties_to_check(const CheckArguments& arguments, const Model& model,
                                          Provenance& provenance) {
    if (arguments.properties) {
        return read_properties(load_one("properties", *arguments.properties, provenance), model);
    }
    if (!arguments.formula) throw InputError("give --properties or --formula; see --help");
    auto property = parse_at({"--formula"}, [&] {
        return parse_property(*arguments.formula, NameIndex(variables_of(model)));
    });
    property.name = "formula";
    property.scenario = parse_at({"--scenario"}, [&] { return parse_scenario(arguments.scenario, model); });
    return {property};
}

std::string heading_for(const Sampling& sampling) {
    if (sampling.runs || !sampling.test) {
        return fmt::format("Probabilities from {}, with 95% intervals:\n",
                           counted(sampling.runs.value_or(default_runs), "run"));
    }
    if (is_estimator(*sampling.test)) return "Bayesian estimates, with their intervals:\n";
    return "Verdicts, and the share of successes where the test stopped (add --runs for an "
           "unbiased one):\n";
}

}  // namespace

std::string run(Workers& workers, CommonArguments common, const CheckArguments& arguments) {
    const ModelFile file(load_one("model", arguments.model, common.provenance));
    const auto properties = properties_to_check(arguments, file.model(), common.provenance);
    std::optional<OutputFolder> folder;
    if (common.output) folder.emplace(*common.output);

    Checker checker(workers, {{file.model()}, properties, common.seed});
    workers.progress().begin("checking");
    const auto measured = measure(checker, std::vector<Extension>(1), arguments.sampling).front();
    const auto scores = scores_of(properties, measured);
    if (folder) folder->save(check_results(common.provenance, properties, measured));

    if (common.json) {
        Json answer{{"properties", properties_json(properties, measured)}};
        if (scores) answer["average_error"] = scores->average_error;
        return print_json(answer);
    }
    const auto rows = mapped(indices(properties.size()), [&](std::size_t i) {
        const auto& property = properties[i];
        return std::vector{property.name, fmt::format("scenario {}", property.scenario), property.text,
                           with_interval(measured[i]), verdict_of(property, measured[i])};
    });
    return heading_for(arguments.sampling) + aligned(rows) +
           (scores ? fmt::format("Average error: {:.3f}\n", scores->average_error) : "");
}

}  // namespace tutti
