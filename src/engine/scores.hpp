#pragma once

#include <optional>
#include <span>

#include "bltl/property.hpp"
#include "engine/measurement.hpp"

namespace tutti {

/// An error, or a change in one, below this is not worth a word.
inline constexpr double notable_error = 0.05;

/// The probabilities that would satisfy the modeller: the goal, else all that pass the threshold.
std::optional<Interval> aim_of(const Property& property);

/// The distance from the aim, if there is one.
std::optional<double> error_of(const Property& property, double probability);

/// How many properties count toward the average error. Those of weight 0 only watch.
double scored_count(std::span<const Property> properties);

/// How well a model meets the properties that have an aim (Ahmed et al. 2024).
struct Scores {
    double average_error = 0;
    double delta_score = 0;  ///< the share of properties whose error is within a tolerance
    double joint_probability = 1;

    double sigma_score() const { return 1 - average_error; }
};

inline constexpr double default_tolerance = 0.3;

/// Absent if no property has an aim.
std::optional<Scores> scores_of(std::span<const Property> properties, const Measurements& measured,
                                double tolerance = default_tolerance);

std::optional<Scores> scores_of(std::span<const Property> properties,
                                const std::vector<double>& probabilities, double tolerance);

}  // namespace tutti
