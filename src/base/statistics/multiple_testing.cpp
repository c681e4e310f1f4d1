#include "base/statistics/multiple_testing.hpp"

#include <cmath>
#include <numbers>

namespace tutti {
namespace {

double harmonic_number(std::uint64_t count) {
    const auto n = static_cast<double>(count);
    if (count > 1000) return std::log(n) + std::numbers::egamma + 1 / (2 * n) - 1 / (12 * n * n);
    double sum = 0;
    for (auto k = count; k > 0; --k) sum += 1 / static_cast<double>(k);
    return sum;
}

}  // namespace

Significant correct(Correction correction, std::uint64_t tests, double alpha,
                    const std::function<std::uint64_t(double)>& count_up_to) {
    if (tests == 0) return {0, std::log(alpha)};
    const double dependence =
        correction == Correction::benjamini_yekutieli ? harmonic_number(tests) : 1;
    // Stepping up ends at the highest rank whose own threshold that many tests meet. No rank
    // between a count and the rank that gave it can be that one.
    for (std::uint64_t rank = correction == Correction::bonferroni ? 1 : tests;;) {
        const double share = static_cast<double>(rank) / static_cast<double>(tests);
        const double ln_p = std::log(alpha * share / dependence);
        const auto count = count_up_to(ln_p);
        if (count >= rank || rank == 1) return {count, ln_p};
        rank = count > 0 ? count : 1;
    }
}

}  // namespace tutti
