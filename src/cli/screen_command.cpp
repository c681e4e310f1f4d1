#include <fmt/core.h>

#include "cli/inputs.hpp"
#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/report/plots.hpp"
#include "tutti/results/output_folder.hpp"
#include "tutti/results/tables.hpp"

namespace tutti {

std::string run(Workers& workers, CommonArguments common, const ScreenArguments& arguments) {
    const auto file = load_model(arguments.model.path, common.provenance);
    const auto& model = file->model();
    const auto properties =
        load_properties(arguments.properties, arguments.model, model, model, common.provenance);
    const OutputFolder folder(common.output.value());

    Checker checker(workers, {{model}, properties, common.seed, arguments.model.scheme});
    const auto result = screen(checker, static_cast<ScreenOrder>(arguments.order), arguments.runs);
    folder.save(screen_results(common.provenance, model, properties, result),
                {file_holding("heat_map.svg", screen_heat_map(model, properties, result))});

    const auto effective =
        std::ranges::count_if(result.mutants, [](const Mutant& one) { return one.effect > 0; });
    const auto strongest = std::span(result.mutants).first(std::min<std::size_t>(effective, 10));
    const auto name_of = [&](const Mutant& one) {
        return print_settings(one.pins, model, Start::Kind::pinned);
    };
    if (common.json) {
        return print_json({{"variants", result.mutants.size()},
                           {"trajectories", checker.trajectories()},
                           {"strongest", mapped(strongest, [&](const Mutant& one) {
                                return Json{{"mutant", name_of(one)}, {"effect", one.effect}};
                            })}});
    }
    const auto rows = mapped(strongest, [&](const Mutant& one) {
        return std::vector{name_of(one), fmt::format("{:.3f}", one.effect)};
    });
    return fmt::format("{} of {} change some property.\n", effective,
                       counted(result.mutants.size(), "mutant")) +
           section("The strongest, by mean change in probability", rows) +
           random_start_note(model, conditions_of(properties)) +
           fmt::format("\nWrote mutants.tsv and heat_map.svg in {}.\n", *common.output);
}

}  // namespace tutti
