#include "engine/scores.hpp"

#include <algorithm>

namespace tutti {

std::optional<Interval> aim_of(const Property& property) {
    if (property.goal) return Interval{*property.goal, *property.goal};
    if (!property.threshold) return std::nullopt;
    const auto [side, probability] = *property.threshold;
    return side == Threshold::Side::at_least ? Interval{probability, 1} : Interval{0, probability};
}

std::optional<double> error_of(const Property& property, double probability) {
    const auto aim = aim_of(property);
    if (!aim) return std::nullopt;
    return aim->distance_to(probability);
}

double scored_count(std::span<const Property> properties) {
    return static_cast<double>(
        std::ranges::count_if(properties, [](const Property& one) { return one.weight > 0; }));
}

std::optional<Scores> scores_of(std::span<const Property> properties, const Measurements& measured,
                                double tolerance) {
    return scores_of(properties,
                     mapped(measured, [](const Measurement& one) { return one.probability; }),
                     tolerance);
}

std::optional<Scores> scores_of(std::span<const Property> properties,
                                const std::vector<double>& probabilities, double tolerance) {
    // 1 - 0.7 must count as within 0.3.
    constexpr double rounding = 1e-12;
    Scores scores;
    double scored = 0;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const auto error = error_of(properties[i], probabilities[i]);
        const double weight = properties[i].weight;
        if (!error || weight == 0) continue;
        scored += weight;
        scores.average_error += weight * *error;
        if (*error <= tolerance + rounding) scores.delta_score += weight;
        scores.joint_probability *= probabilities[i];
    }
    if (scored == 0) return std::nullopt;
    scores.average_error /= scored;
    scores.delta_score /= scored;
    return scores;
}

}  // namespace tutti
