#include "features/common/plotted_courses.hpp"

namespace tutti {

ResultTable course_table(const std::vector<PlottedPoint>& points) {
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

}  // namespace tutti
