#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/property_table.hpp"
#include "features/screen/tables.hpp"

namespace tutti {

Results screen_results(Provenance provenance, const Model& model,
                       std::span<const Property> properties, const Screen& screen) {
    const auto& mutants = screen.mutants;
    ResultTable table{"mutants"};
    table.add("mutant", mutants, [&](const Mutant& one) {
        return print_settings(one.pins, model, Start::Kind::pinned);
    });
    table.add("effect", mutants, [](const Mutant& one) { return one.effect; });
    table.add("synergy", mutants,
              [](const Mutant& one) { return one.pins.size() > 1 ? one.synergy : no_number; });
    if (std::ranges::any_of(properties,
                            [](const Property& one) { return one.settled.has_value(); })) {
        table.add("unsettled_runs", mutants, [](const Mutant& one) { return one.unsettled; });
    }
    auto& block = table.block.emplace();
    block.name = "probabilities";
    block.headers = mapped(properties, [](const Property& property) { return property.name; });
    for (const auto& mutant : mutants) {
        for (const auto successes : mutant.successes) {
            block.values.push_back(Tally{successes, screen.runs}.fraction());
        }
    }

    auto wild_type = property_table("wild_type", model, properties);
    add_measurements(wild_type, "", properties, screen.wild_type);
    Results results{std::move(provenance)};
    results.tables.push_back(std::move(table));
    results.tables.push_back(std::move(wild_type));
    const auto effective =
        std::ranges::count_if(mutants, [](const Mutant& one) { return one.effect > 0; });
    results.answer = fmt::format("{} of {} change some property.", with_commas(effective),
                                 counted(mutants.size(), "mutant"));
    if (effective > 0) {
        results.answer += fmt::format(
            " The strongest is {}, which shifts the probabilities by {:.3f} on average.",
            print_settings(mutants.front().pins, model, Start::Kind::pinned),
            mutants.front().effect);
    }
    return results;
}

}  // namespace tutti
