#include <algorithm>

#include "features/extend/tables.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_panels = 48;

struct PlottedPoint {
    std::string panel;
    const char* series;
    int top_level;
    Row step;
    MeanLevel level;
};

ResultTable table_of(const std::vector<PlottedPoint>& points) {
    ResultTable table{.name = "plotted_courses", .has_plain_file = false};
    table.add("panel", points, [](const PlottedPoint& point) { return point.panel; });
    table.add("series", points, [](const PlottedPoint& point) { return point.series; });
    table.add("top_level", points, [](const PlottedPoint& point) { return point.top_level; });
    table.add("step", points, [](const PlottedPoint& point) { return point.step; });
    table.add("mean", points, [](const PlottedPoint& point) { return point.level.mean; });
    table.add("low", points, [](const PlottedPoint& point) { return point.level.low; });
    table.add("high", points, [](const PlottedPoint& point) { return point.level.high; });
    return table;
}

std::vector<ElementId> most_varying(const Model& model, const TimeCourse& course) {
    const auto ranges = mapped(indices(model.size()), [&](std::size_t id) {
        const auto [lowest, highest] =
            std::ranges::minmax(mapped(indices(course.rows.size()), [&](std::size_t point) {
                return course.mean(point, id).mean;
            }));
        return (highest - lowest) / model.elements[id].top();
    });
    auto ids = mapped(indices(model.size()), [](std::size_t id) { return ElementId(id); });
    std::ranges::stable_sort(ids, std::greater{}, [&](ElementId id) { return ranges[id]; });
    ids.resize(std::min(ids.size(), most_panels));
    std::sort(ids.begin(), ids.end());
    return ids;
}

}  // namespace

ResultTable plotted_courses(const Model& model, const TimeCourse& course,
                            std::vector<ElementId> shown) {
    constexpr std::size_t most_points = 250;
    if (shown.empty()) shown = most_varying(model, course);
    const auto last = course.rows.size() - 1;
    const auto stride = divide_up(last + 1, most_points);
    std::vector<PlottedPoint> points;
    for (const auto id : shown) {
        for (std::size_t point = 0; point <= last; ++point) {
            if (point % stride != 0 && point != last) continue;
            points.push_back({model[id].variable, "", model[id].top(), course.rows[point],
                              course.mean(point, id)});
        }
    }
    return table_of(points);
}

ResultTable plotted_courses(const ModelFamily& family,
                            std::span<const CourseComparison> comparisons) {
    std::vector<PlottedPoint> points;
    for (const auto& [condition, element, top_level, steps, before, after] : comparisons) {
        const auto circumstances = describe(family.baseline, condition);
        const auto panel =
            family[element].variable + (circumstances.empty() ? "" : ", " + circumstances);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (!before.empty()) {
                points.push_back({panel, "before", top_level, steps[i], before[i]});
            }
            points.push_back({panel, "after", top_level, steps[i], after[i]});
        }
    }
    return table_of(points);
}

}  // namespace tutti
