#include <fmt/core.h>

#include <algorithm>

#include "report/svg.hpp"
#include "tutti/core/text.hpp"
#include "tutti/report/plots.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_rows = 50;
constexpr double cell = 18;
constexpr double letter_width = 7;

Colour colour_of(double shift) {
    return shift == 0 ? grey.tint(0.08)
                      : (shift > 0 ? vermilion : blue).tint(0.08 + 0.92 * std::abs(shift));
}

void draw_legend(Svg& svg, Point corner) {
    constexpr int swatches = 4;
    svg.text({corner.x, corner.y + 11}, "-1", {TextStyle::Anchor::start});
    for (int i = -swatches; i <= swatches; ++i) {
        svg.box({corner.x + (i + swatches + 1) * cell, corner.y}, {cell, 14},
                colour_of(1.0 * i / swatches));
    }
    svg.text({corner.x + (2 * swatches + 2) * cell + 5, corner.y + 11}, "+1");
}

double widest(const std::vector<std::string>& labels) {
    return letter_width *
           static_cast<double>(std::ranges::max(labels, {}, &std::string::size).size());
}

}  // namespace

std::string screen_heat_map(const Model& model, std::span<const Property> properties,
                            const Screen& screen) {
    // A double mutant earns a row only by doing more than either of its mutations.
    std::vector<const Mutant*> mutants;
    for (const auto& mutant : screen.mutants) {
        const bool telling = mutant.pins.size() == 1 ? mutant.effect > 0 : mutant.synergy > 0;
        if ((telling && mutants.size() < most_rows) || mutants.empty()) mutants.push_back(&mutant);
    }
    const auto rows = mapped(mutants, [&](const Mutant* one) {
        return shortened(print_settings(one->pins, model, Start::Kind::pinned), 50);
    });
    const auto columns =
        mapped(properties, [](const Property& one) { return shortened(one.name, 30); });

    const Point origin{widest(rows) + 20, 0.87 * widest(columns) + 76};
    const auto at = [&](std::size_t column, std::size_t row) {
        return Point{origin.x + cell * static_cast<double>(column),
                     origin.y + cell * static_cast<double>(row)};
    };
    const auto end = at(columns.size(), rows.size());
    Svg svg(std::max(end.x + widest(columns) / 2 + 16, 520.0), end.y + 16);
    svg.text({12, 24}, "Change in probability from the wild type, strongest mutants first",
             {.size = 14});
    draw_legend(svg, {12, 36});
    for (std::size_t column = 0; column < columns.size(); ++column) {
        svg.text({at(column, 0).x + cell / 2, origin.y - 5}, columns[column], {.angle = -60});
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        svg.text({origin.x - 6, at(0, row).y + cell - 6}, rows[row], {TextStyle::Anchor::end});
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const double before = screen.wild_type[column].probability;
            const double after = Tally{mutants[row]->successes[column], screen.runs}.fraction();
            svg.box(at(column, row), {cell - 1, cell - 1}, colour_of(after - before),
                    fmt::format("{}: {} goes from {:.3f} to {:.3f}", rows[row],
                                properties[column].text, before, after));
        }
    }
    return svg.bytes();
}

}  // namespace tutti
