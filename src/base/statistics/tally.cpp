#include "base/statistics/tally.hpp"

#include <algorithm>
#include <cmath>

namespace tutti {

double Interval::distance_to(double probability) const {
    return std::max({low - probability, probability - high, 0.0});
}

Interval wilson_interval(Tally tally) {
    const double p = tally.fraction();
    return score_interval(p, p * (1 - p), static_cast<double>(tally.runs));
}

Interval score_interval(double mean, double variance, double runs) {
    constexpr double z = 1.959963984540054;
    const double shrink = 1 / (1 + z * z / runs);
    const double centre = (mean + z * z / (2 * runs)) * shrink;
    const double radius =
        z * std::sqrt(std::max(variance, 0.0) / runs + z * z / (4 * runs * runs)) * shrink;
    // Rounding must not leave an estimate of 0 or 1 outside its own interval.
    return {mean == 0 ? 0 : std::max(centre - radius, 0.0),
            mean == 1 ? 1 : std::min(centre + radius, 1.0)};
}

}  // namespace tutti
