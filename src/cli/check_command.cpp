#include <fmt/core.h>

#include "cli/inputs.hpp"
#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/property_file.hpp"
#include "tutti/formats/trace_file.hpp"
#include "tutti/results/output_folder.hpp"
#include "tutti/results/tables.hpp"

namespace tutti {
namespace {

struct Checked {
    Model model;
    std::vector<Property> properties;
    Measurements measured;
    std::string heading;
    std::string note;
};

void check_usage(const CheckArguments& arguments) {
    if (arguments.model.path.empty() != arguments.traces.has_value())
        throw InputError("give either --model or --traces; see --help");
    if (arguments.properties.has_value() == arguments.formula.has_value()) {
        throw InputError("give either --properties or --formula; see --help");
    }
    if (arguments.properties && arguments.scenario != CheckArguments{}.scenario) {
        throw InputError(
            "--scenario goes with --formula; a table of properties has a scenario column");
    }
    const auto& model = arguments.model;
    if (arguments.traces && (arguments.sampling.runs || arguments.sampling.test ||
                             !model.pins.empty() || !model.starts.empty())) {
        throw InputError(
            "saved traces are judged as they are; leave out --runs, --test, --pin and --start");
    }
}

Property formula_option(const std::string& text, const Model& model) {
    auto property = parse_at({"--formula"},
                             [&] { return parse_property(text, NameIndex(variables_of(model))); });
    property.name = "formula";
    return property;
}

std::string heading_for(const Sampling& sampling) {
    if (sampling.runs || !sampling.test) {
        return fmt::format("Probabilities from {}, with 95% intervals",
                           counted(sampling.runs.value_or(default_runs), "run"));
    }
    if (is_estimator(*sampling.test)) return "The test's estimates, with its intervals";
    return "Verdicts, and the share of successes where the test stopped (add --runs for an "
           "unbiased one)";
}

Checked check_model(Workers& workers, CommonArguments& common, const CheckArguments& arguments) {
    const auto model = load_model(arguments.model.path, common.provenance)->model();
    std::vector<Property> properties;
    if (arguments.formula) {
        properties.push_back(formula_option(*arguments.formula, model));
        properties[0].condition = {scenario_option(arguments.scenario, model),
                                   settings_of(arguments.model, model)};
    } else {
        properties = load_properties(arguments.properties.value(), arguments.model, model, model,
                                     common.provenance);
    }
    if (common.output) OutputFolder{*common.output};

    Checker checker(workers, {{model}, properties, common.seed, arguments.model.scheme});
    workers.progress().begin("checking");
    return {model, properties,
            measure(checker, std::vector<Variant>(1), arguments.sampling).front(),
            heading_for(arguments.sampling), random_start_note(model, conditions_of(properties))};
}

Checked check_traces(CommonArguments& common, const CheckArguments& arguments) {
    SavedRuns saved;
    for (const auto& file : load_all("traces", arguments.traces.value(), common.provenance)) {
        auto more = read_traces(file);
        if (!saved.traces.empty() && more.variables != saved.variables) {
            throw InputError({file.name},
                             "lists other elements than the files before it; check them apart");
        }
        saved.variables = more.variables;
        std::ranges::move(more.traces, std::back_inserter(saved.traces));
    }
    const Model model{mapped(saved.variables, [](const std::string& name) {
        return Element{name, {}, max_levels};
    })};
    const auto properties =
        arguments.formula ? std::vector{formula_option(*arguments.formula, model)}
                          : read_properties(load_one("properties", arguments.properties.value(),
                                                     common.provenance),
                                            model, nullptr);
    return {model,
            properties,
            mapped(properties, [&](const Property& one) { return measure(one, saved.traces); }),
            fmt::format("Probabilities from {}, with 95% intervals",
                        counted(saved.traces.size(), "saved run")),
            {}};
}

}  // namespace

std::string run(Workers& workers, CommonArguments common, const CheckArguments& arguments) {
    check_usage(arguments);
    const auto checked = arguments.traces ? check_traces(common, arguments)
                                          : check_model(workers, common, arguments);
    const auto& properties = checked.properties;
    const auto scores = scores_of(properties, checked.measured);
    if (common.output) {
        OutputFolder(*common.output)
            .save(check_results(common.provenance, checked.model, properties, checked.measured));
    }

    if (common.json) {
        Json answer{{"properties", properties_json(properties, checked.measured)}};
        if (scores) answer["average_error"] = scores->average_error;
        return print_json(answer);
    }
    const auto rows = mapped(indices(properties.size()), [&](std::size_t i) {
        const auto& property = properties[i];
        return std::vector{property.name, describe(checked.model, property.condition),
                           property.text, with_interval(checked.measured[i]),
                           verdict_of(property, checked.measured[i])};
    });
    return checked.heading + ":\n" + aligned(rows) + checked.note +
           (scores ? fmt::format("Average error: {:.3f}\n", scores->average_error) : "");
}

}  // namespace tutti
