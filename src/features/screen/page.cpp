#include <fmt/core.h>

#include <cmath>

#include "base/core/text.hpp"
#include "features/common/model_figures.hpp"
#include "features/screen/page.hpp"
#include "output/report/page.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_mutants_drawn = 50;

Colour colour_of(double shift) {
    return shift == 0 ? grey.tint(0.08)
                      : (shift > 0 ? vermilion : blue).tint(0.08 + 0.92 * std::abs(shift));
}

Svg shift_map(const TableView& mutants, const TableView& properties) {
    auto map = heat_map(
        {mutants.texts("mutant"), properties.texts("name")},
        [&](std::size_t row, std::size_t column) {
            const auto& property = properties[column];
            const double before = property.number("probability");
            const double after = mutants[row].in_block(property.index);
            return Paint{.fill = colour_of(after - before),
                         .tip = fmt::format("{}: {} goes from {:.3f} to {:.3f}",
                                            shortened(mutants[row].text("mutant"), 60),
                                            shortened(property.text("name"), 60), before, after)};
        });
    return stacked(legend(mapped(std::array{-1.0, -0.5, 0.0, 0.5, 1.0},
                                 [](double shift) {
                                     return LegendEntry{
                                         shift == 0 ? "no change" : fmt::format("{:+}", shift),
                                         {colour_of(shift)}};
                                 })),
                   std::move(map));
}

void show_screen(Page& page, const Results& results) {
    const TableView mutants(results, "mutants");
    const TableView wild_type(results, "wild_type");
    // A double mutant earns a row only by doing more than either of its mutations.
    const auto telling = mutants.where([](const TableRow& row) {
        return row.index == 0 ||
               row.number(std::isnan(row.number("synergy")) ? "effect" : "synergy") > 0;
    });
    page.section("The strongest mutants");
    page.figure(
        "heat_map",
        shift_map(telling.first(most_mutants_drawn), wild_type.first(most_properties_drawn)),
        "Change in each property's probability from the wild type. A pair is drawn only if it does "
        "more than either of its mutations.");
    page.table_section("All mutants",
                       "The effect is the mean change in probability. The further columns hold "
                       "each property's probability.",
                       mutants);
    page.section("Wild type");
    list_probabilities(page, wild_type);
}

std::string screen_method(const RecordedOptions& option) {
    return fmt::format(
        "Each element{} was held at its lowest and at its highest level, and the properties "
        "were measured on {} runs of each mutant. {}",
        option("order") == "2" ? ", and each pair of elements," : "", option("runs"),
        simulation_method(option));
}

}  // namespace

PageKind screen_page() {
    return {"Mutant screen", show_screen, screen_method};
}

}  // namespace tutti
