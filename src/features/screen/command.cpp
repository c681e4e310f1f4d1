#include <fmt/core.h>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/model_options.hpp"
#include "features/common/property_printing.hpp"
#include "features/screen/page.hpp"
#include "features/screen/tables.hpp"
#include "tutti/screen.hpp"

namespace tutti {
namespace {

Product screen_product(const Provenance& provenance, const Checker& checker, const Screen& result,
                       const std::string& folder) {
    const auto& model = checker.study().family.baseline;
    const auto& properties = checker.study().properties;
    const auto effective =
        std::ranges::count_if(result.mutants, [](const Mutant& one) { return one.effect > 0; });
    Rows rows;
    auto strongest = Json::array();
    for (const auto& mutant :
         std::span(result.mutants).first(std::min<std::size_t>(effective, 10))) {
        const auto name = print_settings(mutant.pins, model, Start::Kind::pinned);
        rows.push_back({name, fmt::format("{:.3f}", mutant.effect)});
        strongest.push_back({{"mutant", name}, {"effect", mutant.effect}});
    }
    auto warnings = settling_warnings(properties, result.wild_type);
    if (const auto unsettled = std::ranges::count_if(
            result.mutants, [](const Mutant& one) { return one.unsettled > 0; })) {
        warnings.push_back(fmt::format(
            "in {}, some runs oscillated or had not settled, and count as not meeting a settled "
            "level; see unsettled_runs in mutants.tsv",
            counted(unsettled, "mutant")));
    }
    auto results = screen_results(provenance, model, properties, result);
    return {results.answer + '\n' + section("The strongest, by mean change in probability", rows) +
                random_start_note(model, conditions_of(properties)) +
                fmt::format("\nWrote mutants.tsv and report.html in {}.\n", folder),
            Json({{"variants", result.mutants.size()},
                  {"trajectories", checker.trajectories()},
                  {"strongest", strongest}}),
            std::move(results),
            {},
            warnings};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const ScreenOptions& arguments) {
    const auto model = load_model(inputs, arguments.model.path)->model();
    const Study study{{model},
                      load_properties(inputs, arguments.properties, arguments.model, model, model),
                      common.seed,
                      arguments.model.scheme};
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        Checker checker(workers, study);
        const auto result =
            screen(checker, static_cast<ScreenOrder>(arguments.order), arguments.runs);
        return screen_product(provenance, checker, result, common.output.value());
    };
    const auto mutants = 2 * model.size() * (arguments.order == 1 ? 1 : model.size());
    const auto cost = cost_of_run(study, mutants);
    return {inputs.provenance, common.output, compute,
            cost.core_seconds * static_cast<double>(arguments.runs), speed_warnings(cost)};
}

OptionList bind_screen(Invocation& invocation) {
    auto& screen = invocation.hold(prepare);
    OptionList list;
    add_model(list, screen.model).required = true;
    add_properties(list, screen.properties).required = true;
    list.count("--order", screen.order, 1, 2, "1 for single mutants, 2 for double ones too");
    list.count("--runs", screen.runs, 1, max_runs, "Runs of each mutant");
    add_protocol(list, screen.model);
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature screen_feature() {
    return {.name = "screen",
            .purpose = "Rank knock-outs and over-expressions by their effect on the properties",
            .example = "--model model.xlsx --properties properties.tsv --order 2 -o out",
            .bind = bind_screen,
            .jobs = {Checker::job_kind()},
            .files = "mutants.tsv wild_type.tsv heat_map.svg",
            .page = screen_page()};
}

Result screen(const Context& context, const ScreenOptions& options, const CommonOptions& common) {
    return call_with(context, screen_feature(), options, common);
}

}  // namespace tutti
