#include "tutti/statistics/tally.hpp"

#include <algorithm>
#include <cmath>

namespace tutti {

double Interval::distance_to(double probability) const {
    return std::max({low - probability, probability - high, 0.0});
}

Interval wilson_interval(Tally tally) {
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(tally.runs);
    const double p = tally.fraction();
    const double shrink = 1 / (1 + z * z / n);
    const double centre = (p + z * z / (2 * n)) * shrink;
    const double radius = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) * shrink;
    // Rounding must not leave an estimate of 0 or 1 outside its own interval.
    return {tally.successes == 0 ? 0 : centre - radius, tally.failures() == 0 ? 1 : centre + radius};
}

}  // namespace tutti
