#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/plotted_courses.hpp"
#include "features/simulate/tables.hpp"

namespace tutti {
namespace {

ResultTable time_course_table(const Model& model, const TimeCourse& course) {
    const auto points = course.rows.size();
    const auto rows = indices(model.size() * points);
    const auto means =
        mapped(rows, [&](std::size_t i) { return course.mean(i % points, i / points); });

    ResultTable table{"time_course"};
    table.add("element", rows, [&](std::size_t i) { return model.elements[i / points].variable; });
    table.add("step", rows, [&](std::size_t i) { return course.rows[i % points]; });
    table.add("mean", means, [](const MeanLevel& level) { return level.mean; });
    table.add("low", means, [](const MeanLevel& level) { return level.low; });
    table.add("high", means, [](const MeanLevel& level) { return level.high; });
    const std::size_t most_levels = std::ranges::max(model.elements, {}, &Element::levels).levels;
    for (std::size_t level = 0; level < most_levels; ++level) {
        table.add(fmt::format("level_{}", level), rows, [&](std::size_t i) {
            const auto counts = course.level_counts(i % points, i / points);
            return level < counts.size()
                       ? static_cast<double>(counts[level]) / static_cast<double>(course.runs)
                       : no_number;
        });
    }
    return table;
}

ResultTable end_state_table(const Model& model, const TimeCourse& course) {
    const auto& states = course.end_states;
    const auto tally = [&](const EndState& state) { return Tally{state.runs, course.runs}; };
    ResultTable table{"end_states"};
    table.add("probability", states,
              [&](const EndState& state) { return tally(state).fraction(); });
    table.add("low", states,
              [&](const EndState& state) { return wilson_interval(tally(state)).low; });
    table.add("high", states,
              [&](const EndState& state) { return wilson_interval(tally(state)).high; });
    table.add("runs", states, [](const EndState& state) { return state.runs; });
    table.add("fixed_point", states, [](const EndState& state) { return state.fixed_point; });
    table.add("active_elements", states,
              [&](const EndState& state) { return describe(model, state); });
    return table;
}

std::string headline(const Model& model, const TimeCourse& course) {
    const auto runs =
        fmt::format("{} of {}", counted(course.runs, "run"), counted(course.rows.back(), "step"));
    if (course.end_states.empty()) return runs + " ended in very many states, none of them common.";
    const auto& commonest = course.end_states.front();
    const auto active = describe(model, commonest);
    return fmt::format("Of {}, {:.3g}% ended in the commonest state, {}: {}.", runs,
                       100 * Tally{commonest.runs, course.runs}.fraction(),
                       commonest.fixed_point ? "a fixed point" : "which is still moving",
                       active.empty() ? "all at 0" : shortened(active, 120));
}

constexpr std::size_t most_panels = 48;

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

/// The courses that the report draws. Without `shown`, those of the elements that vary most.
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
    return course_table(points);
}

}  // namespace

std::string describe(const Model& model, const EndState& state) {
    std::vector<Setting> active;
    for (std::size_t id = 0; id < model.size(); ++id) {
        if (state.levels[id] > 0) active.push_back({ElementId(id), state.levels[id]});
    }
    return print_settings(active, model, Start::Kind::pinned);
}

Results simulation_results(Provenance provenance, const Model& model, const TimeCourse& course,
                           std::vector<ElementId> plotted) {
    Results results{std::move(provenance)};
    results.tables.push_back(time_course_table(model, course));
    results.tables.push_back(end_state_table(model, course));
    results.tables.push_back(plotted_courses(model, course, std::move(plotted)));
    results.answer = headline(model, course);
    return results;
}

}  // namespace tutti
