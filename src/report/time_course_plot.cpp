#include <fmt/core.h>

#include <algorithm>

#include "report/svg.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/text.hpp"
#include "tutti/report/plots.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_panels = 48;
constexpr std::size_t panels_across = 6;
constexpr Point panel{140, 70};
constexpr Point pitch{176, 112};
constexpr Point margin{34, 62};

std::vector<MeanLevel> means_of(const TimeCourse& course, std::size_t element) {
    return mapped(indices(course.rows.size()),
                  [&](std::size_t point) { return course.mean(point, element); });
}

std::vector<ElementId> most_varying(const Model& model, const TimeCourse& course) {
    const auto ranges = mapped(indices(model.size()), [&](std::size_t id) {
        const auto [lowest, highest] =
            std::ranges::minmax(means_of(course, id), {}, &MeanLevel::mean);
        return (highest.mean - lowest.mean) / model.elements[id].top();
    });
    auto ids = mapped(indices(model.size()), [](std::size_t id) { return ElementId(id); });
    std::ranges::stable_sort(ids, std::greater{}, [&](ElementId id) { return ranges[id]; });
    ids.resize(std::min(ids.size(), most_panels));
    std::sort(ids.begin(), ids.end());
    return ids;
}

void draw_panel(Svg& svg, Point corner, const Element& element, const TimeCourse& course,
                std::span<const MeanLevel> means) {
    const auto trace = [&](double MeanLevel::*level) {
        return mapped(indices(means.size()), [&](std::size_t i) {
            return Point{corner.x + panel.x * course.rows[i] / std::max(course.rows.back(), 1U),
                         corner.y + panel.y * (1 - means[i].*level / element.top())};
        });
    };
    auto band = trace(&MeanLevel::low);
    std::ranges::reverse(band);
    append(band, trace(&MeanLevel::high));

    svg.box(corner, panel, grey.tint(0.08));
    svg.area(band, blue.tint(0.3));
    svg.line(trace(&MeanLevel::mean), blue);
    svg.text({corner.x, corner.y - 6}, shortened(element.variable, 22));
    const TextStyle tick{TextStyle::Anchor::end, 9};
    svg.text({corner.x - 4, corner.y + 6}, std::to_string(element.top()), tick);
    svg.text({corner.x - 4, corner.y + panel.y + 3}, "0", tick);
    svg.text({corner.x + panel.x, corner.y + panel.y + 12},
             fmt::format("step {}", course.rows.back()), tick);
}

}  // namespace

std::string time_course_plot(const Model& model, const TimeCourse& course,
                             std::vector<ElementId> shown) {
    const bool chosen_here = shown.empty() && model.size() > most_panels;
    if (shown.empty()) shown = most_varying(model, course);
    const auto corner_of = [](std::size_t across, std::size_t down) {
        return Point{margin.x + pitch.x * static_cast<double>(across),
                     margin.y + pitch.y * static_cast<double>(down)};
    };
    const auto end = corner_of(std::clamp<std::size_t>(shown.size(), 3, panels_across),
                               divide_up(shown.size(), panels_across));
    Svg svg(end.x - 16, end.y - 16);
    svg.text(
        {margin.x, 26},
        fmt::format(
            "Mean level over {}, with 95% confidence bands{}", counted(course.runs, "run"),
            chosen_here ? fmt::format(", for the {} elements that vary most", most_panels) : ""),
        {.size = 14});
    for (std::size_t i = 0; i < shown.size(); ++i) {
        draw_panel(svg, corner_of(i % panels_across, i / panels_across), model[shown[i]], course,
                   means_of(course, shown[i]));
    }
    return svg.bytes();
}

}  // namespace tutti
