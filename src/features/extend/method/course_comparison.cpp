#include "features/extend/method/course_comparison.hpp"

#include <algorithm>
#include <map>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_courses = 12;
constexpr std::uint64_t runs_for_a_course = 256;

/// The elements worth showing, by condition, and how long the properties look at them.
struct Watch {
    std::vector<ElementId> elements;
    Row steps = 1;
};

/// Long enough to show how most runs settle.
Row settling_steps(const Model& model, const Condition& condition) {
    const auto toggles = toggles_in(starts_under(model, condition));
    return std::min(max_steps,
                    usual_steps(model) + (toggles.empty() ? 0 : toggles.back().toggle.step));
}

std::map<Condition, Watch> choose_watches(const Model& baseline,
                                          std::span<const Property> properties,
                                          const Evaluation& evaluation) {
    const auto interest = [&](std::size_t i) {
        const double after = evaluation.best.properties[i].probability;
        return std::abs(after - evaluation.baseline.properties[i].probability) +
               error_of(properties[i], after).value_or(0) / 2;
    };
    auto order = indices(properties.size());
    std::ranges::stable_sort(order, std::greater{}, interest);

    std::map<Condition, Watch> watches;
    std::size_t chosen = 0;
    for (const auto i : order) {
        for (const auto id : elements_in(properties[i].formula)) {
            if (chosen == most_courses) return watches;
            auto& [elements, steps] = watches[properties[i].condition];
            steps = std::max(steps, properties[i].settled
                                        ? settling_steps(baseline, properties[i].condition)
                                        : horizon(properties[i].formula));
            if (std::ranges::count(elements, id) > 0) continue;
            elements.emplace_back(id);
            ++chosen;
        }
    }
    return watches;
}

/// Fewer for a huge model, since a time course counts every level of every element.
Row steps_between_rows(const Model& model, Row steps) {
    std::size_t levels = 0;
    for (const auto& element : model.elements) levels += element.levels;
    return divide_up(steps, std::clamp<std::size_t>(2'000'000 / levels, 2, 100));
}

std::vector<MeanLevel> means_of(const TimeCourse& course, std::optional<ElementId> row) {
    if (!row) return {};
    return mapped(indices(course.rows.size()),
                  [&](std::size_t point) { return course.mean(point, *row); });
}

}  // namespace

std::vector<CourseComparison> compare_courses(Workers& workers, const ModelFamily& family,
                                              const ExtensionResult& result,
                                              const ExtensionSettings& options) {
    if (!result.evaluation) return {};
    const auto baseline = extend_model(family, {});
    const auto extended = extend_model(family, result.selection.best);
    std::vector<CourseComparison> comparisons;
    for (const auto& [condition, watch] :
         choose_watches(family.baseline, result.properties, *result.evaluation)) {
        Simulation simulation{baseline.model,
                              {options.seed, condition, options.scheme},
                              watch.steps,
                              steps_between_rows(extended.model, watch.steps)};
        const auto before = simulate(workers, simulation, runs_for_a_course);
        simulation.model = extended.model;
        const auto after = simulate(workers, simulation, runs_for_a_course);
        for (const auto id : watch.elements) {
            const auto row = extended.row_of(id);
            if (!row) continue;
            comparisons.push_back({condition, id, extended.model[*row].top(), after.rows,
                                   means_of(before, baseline.row_of(id)), means_of(after, row)});
        }
    }
    return comparisons;
}

}  // namespace tutti
