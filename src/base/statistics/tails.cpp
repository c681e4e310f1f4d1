#include "base/statistics/tails.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace tutti {
namespace {

constexpr double table_end = 0.875;
constexpr std::size_t table_steps = 384;

double ln_normal_density(double z) {
    return -z * z / 2 - std::log(2 * std::numbers::pi) / 2;
}

/// `std::lgamma` writes to a global, and so is not for threads.
double ln_gamma(double x) {
    int sign = 0;
    return lgamma_r(x, &sign);
}

double ln_symmetric_beta(double a) {
    return 2 * ln_gamma(a) - ln_gamma(2 * a);
}

double shape_for(std::size_t count) {
    return static_cast<double>(count) / 2 - 1;
}

}  // namespace

double ln_p_of_z(double z) {
    z = std::abs(z);
    if (z < 30) return std::log(std::erfc(z / std::numbers::sqrt2));
    // Laplace's continued fraction for the tail over the density.
    double fraction = z;
    for (int k = 8; k > 0; --k) fraction = z + k / fraction;
    return std::numbers::ln2 + ln_normal_density(z) - std::log(fraction);
}

double z_of_ln_p(double ln_p) {
    if (ln_p >= 0) return 0;
    // ln p is concave in z, so from above Newton's steps never overshoot.
    double z = std::sqrt(-2 * ln_p);
    for (int round = 0; round < 50; ++round) {
        const double own = ln_p_of_z(z);
        const double step = (own - ln_p) * std::exp(own - ln_normal_density(z)) / 2;
        z += step;
        if (std::abs(step) < 1e-9) break;
    }
    return z;
}

double ln_p_of_correlation(double r, std::size_t count) {
    // Closer to 1 than this, r is all rounding.
    const double x = std::max((1 - std::abs(r)) / 2, 1e-14);
    const double a = shape_for(count);
    // Twice the incomplete beta function, by Lentz's method on its continued fraction.
    double c = 1;
    double d = 1 / (1 - 2 * a * x / (a + 1));
    double fraction = d;
    for (int step = 1; step < 100'000; ++step) {
        const double m = step;
        for (const double term : {m * (a - m) * x / ((a + 2 * m - 1) * (a + 2 * m)),
                                  -(a + m) * (2 * a + m) * x / ((a + 2 * m) * (a + 2 * m + 1))}) {
            d = 1 / (1 + term * d);
            c = 1 + term / c;
            fraction *= c * d;
        }
        if (std::abs(c * d - 1) < 1e-14) break;
    }
    return std::min(a * std::log(x * (1 - x)) - ln_symmetric_beta(a) + std::log(2 * fraction / a),
                    0.0);
}

CorrelationScores::CorrelationScores(std::size_t count) : count_(count) {
    const double a = shape_for(count);
    for (std::size_t i = 0; i <= table_steps; ++i) {
        const double r = table_end * static_cast<double>(i) / table_steps;
        const double z = i == 0 ? 0 : z_of_ln_p(ln_p_of_correlation(r, count));
        const double ln_density =
            (a - 1) * std::log((1 - r * r) / 4) - ln_symmetric_beta(a) - std::numbers::ln2;
        knots_.push_back(
            {z, std::exp(ln_density - ln_normal_density(z)) * table_end / table_steps});
    }
}

double CorrelationScores::operator()(double r) const {
    const double place = std::abs(r) * (table_steps / table_end);
    if (place >= table_steps) return std::copysign(z_of_ln_p(ln_p_of_correlation(r, count_)), r);
    // Hermite's cubic.
    const auto i = static_cast<int>(place);
    const double t = place - i;
    const auto [low, first] = knots_[i];
    const auto [high, second] = knots_[i + 1];
    const double gap = high - low;
    return std::copysign(
        low + t * (first + t * (3 * gap - 2 * first - second + t * (first + second - 2 * gap))), r);
}

Hypergeometric::Hypergeometric(std::size_t population) : ln_factorials_(population + 1) {
    for (std::size_t n = 2; n <= population; ++n) {
        ln_factorials_[n] = ln_factorials_[n - 1] + std::log(static_cast<long double>(n));
    }
}

std::vector<double> Hypergeometric::lower_tails(std::size_t a, std::size_t b) const {
    if (b < a) std::swap(a, b);
    const auto& ln = ln_factorials_;
    const auto all = ln.size() - 1;
    std::vector<double> tails(a + 1, 1);
    long double term = 0;
    long double sum = 0;
    for (auto k = a + b > all ? a + b - all : 0; k < a; ++k) {
        const auto neither = all + k - a - b;
        if (term < std::numeric_limits<long double>::min()) {
            term = std::exp(ln[a] + ln[all - a] + ln[b] + ln[all - b] - ln[all] - ln[k] -
                            ln[a - k] - ln[b - k] - ln[neither]);
        }
        sum += term;
        // Rounding must not pass for a sign of exclusion.
        if (sum > 1 - 1e-12L) break;
        tails[k] = std::max(static_cast<double>(sum), std::numeric_limits<double>::min());
        term *= static_cast<long double>((a - k) * (b - k)) /
                static_cast<long double>((k + 1) * (neither + 1));
    }
    if (a + b > all) std::fill_n(tails.begin(), a + b - all, 0);
    return tails;
}

}  // namespace tutti
