#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

using Anchor = TextStyle::Anchor;
using Look = Series::Look;

Paint paint_of(const Series& series) {
    if (series.look == Look::dots) return {series.colour};
    return {.stroke = series.colour, .width = 1.8, .dashed = series.look == Look::dashes};
}

void draw_series(Svg& svg, const Series& series, const Scale& across, const Scale& up) {
    auto drawn = indices(std::min(series.x.size(), series.y.size()));
    std::erase_if(drawn, [&](std::size_t i) { return std::isnan(series.x[i] + series.y[i]); });
    const auto trace = [&](const std::vector<double>& heights) {
        return mapped(drawn, [&](std::size_t i) {
            return Point{across(series.x[i]), up(heights[i])};
        });
    };
    if (!series.low.empty()) {
        auto band = trace(series.low);
        std::ranges::reverse(band);
        append(band, trace(series.high));
        svg.polygon(band, {.fill = series.colour, .opacity = 0.2});
    }
    const auto points = trace(series.y);
    if (series.look != Look::dots) svg.line(points, paint_of(series));
    if (series.look == Look::line || series.look == Look::dashes) return;
    for (std::size_t i = 0; i < points.size(); ++i) {
        svg.circle(points[i], series.look == Look::dots ? 4.5 : 3,
                   {.fill = series.colour,
                    .tip = fmt::format("{}: {}", short_number(series.x[drawn[i]]),
                                       short_number(series.y[drawn[i]]))});
    }
}

}  // namespace

Svg draw(const Chart& chart) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const auto& series : chart.series) {
        append(xs, series.x);
        for (const auto* heights : {&series.y, &series.low, &series.high}) append(ys, *heights);
    }
    const double top = chart.title.empty() ? 12 : 30;
    const double bottom = chart.size.y - (chart.x.title.empty() ? 24 : 44);
    const Scale up(chart.y, ys, bottom, top);
    const TextStyle tick{Anchor::end, 11};
    const double left =
        widest(mapped(up.ticks(), short_number), tick.size) + (chart.y.title.empty() ? 12 : 34);
    const double right = chart.size.x - 20;
    const Scale across(chart.x, xs, left, right);

    Svg svg(chart.size);
    for (const double value : up.ticks()) {
        svg.line({{left, up(value)}, {right, up(value)}}, {.stroke = grey.tint(0.2), .width = 1});
        svg.text({left - 6, up(value)}, short_number(value), tick);
    }
    for (const double value : across.ticks()) {
        svg.line({{across(value), bottom}, {across(value), bottom + 4}},
                 {.stroke = grey, .width = 1});
        svg.text({across(value), bottom + 13}, short_number(value), {Anchor::middle, tick.size});
    }
    for (const auto& series : chart.series) draw_series(svg, series, across, up);
    svg.text({left, 16}, shortened(chart.title, static_cast<std::size_t>((right - left) / 6.6)),
             {.bold = true});
    svg.text({(left + right) / 2, bottom + 32}, chart.x.title, {Anchor::middle});
    svg.text({12, (top + bottom) / 2}, chart.y.title, {.anchor = Anchor::middle, .angle = -90});
    return svg;
}

Svg legend_of(const Chart& chart) {
    std::vector<LegendEntry> entries;
    for (const auto& series : chart.series) {
        if (!series.label.empty()) {
            entries.push_back({shortened(series.label, 60), paint_of(series)});
        }
    }
    return legend(entries);
}

Svg draw_with_legend(const Chart& chart) {
    return stacked(legend_of(chart), draw(chart));
}

}  // namespace tutti
