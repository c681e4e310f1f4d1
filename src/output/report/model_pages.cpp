#include <fmt/core.h>

#include <cmath>

#include "features/common/model_figures.hpp"
#include "output/report/pages.hpp"
#include "base/core/text.hpp"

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

void list_probabilities(Page& page, const TableView& properties) {
    page.table(properties, {"name", "formula", "scenario", "perturbations", "start", "goal",
                            "probability", "low", "high", "runs", "verdict"});
}

}  // namespace

void show_check(Page& page, const Results& results) {
    const TableView properties(results, "probabilities");
    const auto drawn = properties.first(most_properties_drawn);
    page.section("Properties");
    show_probabilities(page, drawn, {probabilities_in(drawn, "", "measured")},
                       drawn.size() < properties.size()
                           ? "How often the first properties hold, with intervals."
                           : "How often each property holds, with its interval.");
    list_probabilities(page, properties);
}

void show_simulation(Page& page, const Results& results) {
    page.section("Time courses");
    page.figure("time_course", course_panels(TableView(results, "plotted_courses")),
                "Mean levels with 95% bands, for the elements named in --plot or else the 48 that "
                "vary most. All are in time_course.tsv.");
    page.table_section(
        "End states",
        "Where the runs ended, with 95% intervals. No update can change a fixed point. The list is "
        "a sample: the model may have other fixed points that no run reached.",
        TableView(results, "end_states"));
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

void show_conversion(Page& page, const Results& results) {
    const TableView edges(results, "network");
    if (edges.empty()) return;
    page.section("Network");
    show_network(page, edges);
    page.table(edges, {"regulator", "target", "sign"});
}

}  // namespace tutti
