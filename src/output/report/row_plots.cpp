#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

/// A drawing with a label to the left of each row.
struct LabelledRows {
    std::vector<std::string> labels;
    double pitch;
    Point origin;
    Svg svg;

    LabelledRows(const std::vector<std::string>& names, double row_pitch, double top, Point more)
        : labels(mapped(names, [](const std::string& name) { return shortened(name, 50); })),
          pitch(row_pitch),
          origin{widest(labels) + 16, top},
          svg(Point{origin.x, above(labels.size())} + more) {
        for (std::size_t row = 0; row < labels.size(); ++row) {
            svg.text({origin.x - 10, middle(row)}, labels[row], {TextStyle::Anchor::end});
        }
    }

    double above(std::size_t row) const { return origin.y + pitch * static_cast<double>(row); }
    double middle(std::size_t row) const { return above(row) + pitch / 2; }
};

constexpr double plot_width = 460;

}  // namespace

Svg bar_plot(const std::vector<std::string>& labels, const std::vector<double>& values) {
    LabelledRows rows(labels, 22, 4, {plot_width + 90, 4});
    const Scale length({.low = 0}, values, 0, plot_width);
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (std::isnan(values[row])) continue;
        rows.svg.box({rows.origin.x, rows.above(row) + 4}, {length(values[row]), 14}, {blue});
        rows.svg.text({rows.origin.x + length(values[row]) + 6, rows.middle(row)},
                      short_number(values[row]));
    }
    return std::move(rows.svg);
}

Svg interval_plot(const std::vector<std::string>& labels, const std::vector<Estimates>& sets,
                  const std::vector<double>& goals, const AxisOptions& axis) {
    constexpr double lane = 9;
    LabelledRows rows(labels, 12 + lane * static_cast<double>(sets.size()), 4,
                      {plot_width + 30, 44});
    auto& svg = rows.svg;
    std::vector<double> ends;
    for (const auto& set : sets) {
        append(ends, set.low);
        append(ends, set.high);
    }
    const Scale across(axis, ends, rows.origin.x + 6, rows.origin.x + plot_width);
    const double bottom = rows.above(labels.size());
    for (std::size_t row = 0; row < labels.size(); row += 2) {
        svg.box({rows.origin.x - 4, rows.above(row)}, {plot_width + 14, rows.pitch},
                {grey.tint(0.07)});
    }
    for (const double tick : across.ticks()) {
        svg.line({{across(tick), 4}, {across(tick), bottom}},
                 {.stroke = grey.tint(0.25), .width = 1});
        svg.text({across(tick), bottom + 12}, short_number(tick), {TextStyle::Anchor::middle, 11});
    }
    svg.text({rows.origin.x + plot_width / 2, bottom + 31}, axis.title,
             {TextStyle::Anchor::middle});

    std::vector<LegendEntry> entries;
    const Paint goal{.stroke = vermilion, .width = 2.5};
    for (std::size_t row = 0; row < goals.size(); ++row) {
        if (std::isnan(goals[row])) continue;
        svg.line({{across(goals[row]), rows.above(row) + 1},
                  {across(goals[row]), rows.above(row + 1) - 1}},
                 goal);
        entries = {{"goal", goal}};
    }
    double offset = 6 + lane / 2;
    for (const auto& [label, value, low, high, colour, hollow] : sets) {
        Paint dot{hollow ? white : colour, colour};
        entries.push_back({label, dot});
        for (std::size_t row = 0; row < labels.size(); ++row) {
            const double y = rows.above(row) + offset;
            svg.line({{across(low[row]), y}, {across(high[row]), y}}, {.stroke = colour});
            dot.tip = fmt::format("{:.3f} ({:.3f} to {:.3f})", value[row], low[row], high[row]);
            svg.circle({across(value[row]), y}, 3.8, dot);
        }
        offset += lane;
    }
    return stacked(legend(entries), std::move(svg));
}

Svg heat_map(const HeatMapLayout& grid,
             const std::function<Paint(std::size_t, std::size_t)>& paint) {
    const bool roomy = grid.cell.x >= 12;
    const auto headers = mapped(
        grid.columns, [&](const std::string& name) { return roomy ? shortened(name, 30) : ""; });
    LabelledRows rows(
        grid.rows, grid.cell.y, 0.87 * widest(headers) + 12,
        {grid.cell.x * static_cast<double>(headers.size()) + widest(headers) / 2 + 8, 6});
    for (std::size_t column = 0; column < headers.size(); ++column) {
        const double left = rows.origin.x + grid.cell.x * static_cast<double>(column);
        if (roomy) {
            rows.svg.text({left + grid.cell.x / 2, rows.origin.y - 4}, headers[column],
                          {.angle = -60});
        }
        for (std::size_t row = 0; row < grid.rows.size(); ++row) {
            rows.svg.box({left, rows.above(row)}, grid.cell - Point{roomy ? 1 : -0.2, 1},
                         paint(row, column));
        }
    }
    return std::move(rows.svg);
}

Svg highest_bars(const TableView& rows, const std::string& label, const std::string& value) {
    const auto drawn =
        rows.highest_first([&](const TableRow& row) { return row.number(value); }).first(20);
    return bar_plot(drawn.texts(label), drawn.numbers(value));
}

}  // namespace tutti
