#include "base/statistics/sequential_test.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numbers>

namespace tutti {
namespace {

/// A weight may be infinite, when one outcome is impossible under a hypothesis.
double weigh(std::uint64_t count, double weight) {
    return count == 0 ? 0 : static_cast<double>(count) * weight;
}

struct Posterior {
    double alpha;
    double beta;

    Posterior(BetaPrior prior, Tally tally)
        : alpha(prior.alpha + static_cast<double>(tally.successes)),
          beta(prior.beta + static_cast<double>(tally.failures())) {}

    double mean() const { return alpha / (alpha + beta); }
    double below(double probability) const { return share_below(alpha, beta, probability); }
    /// By symmetry, which keeps its precision where 1 - below() would round to 0.
    double above(double probability) const { return share_below(beta, alpha, 1 - probability); }

    static double share_below(double a, double b, double x) {
        namespace policies = boost::math::policies;
        return boost::math::ibeta(a, b, std::clamp(x, 0.0, 1.0),
                                  policies::make_policy(policies::promote_double<false>()));
    }
};

/// Lai's approximation to the optimal boundary, at t = cost × runs.
double lai_boundary(double t) {
    using std::numbers::pi;
    if (t < 0.01) {
        return (2 * std::log(1 / t) + std::log(std::log(1 / t)) - std::log(4 * pi) -
                3 * std::exp(-0.016 / std::sqrt(t))) /
               2;
    }
    double h = 0.39 - 0.015 / std::sqrt(t);
    if (t >= 0.1) h = std::exp(-0.69 * t - 1);
    if (t >= 0.8) h = std::sqrt(2 / (pi * t)) * (1 - 5 / (48 * pi * t * t)) / 4;
    return h * h / (2 * t);
}

}  // namespace

Sprt::Sprt(Interval indifference, double odds)
    : success_weight_(std::log(indifference.high) - std::log(indifference.low)),
      failure_weight_(std::log1p(-indifference.high) - std::log1p(-indifference.low)),
      limit_(std::log(odds)) {}

std::optional<Conclusion> Sprt::conclude(Tally tally) const {
    const double log_ratio =
        weigh(tally.successes, success_weight_) + weigh(tally.failures(), failure_weight_);
    if (std::abs(log_ratio) <= limit_) return std::nullopt;
    return Conclusion{.accepted = log_ratio > 0};
}

std::optional<Conclusion> BayesianEstimation::conclude(Tally tally) const {
    const Posterior posterior(prior, tally);
    const double centre = std::clamp(posterior.mean(), half_width, 1 - half_width);
    const Interval interval{centre - half_width, centre + half_width};
    if (posterior.below(interval.high) - posterior.below(interval.low) < coverage) {
        return std::nullopt;
    }
    return Conclusion{.estimate = posterior.mean(), .interval = interval};
}

std::optional<Conclusion> ChernoffEstimation::conclude(Tally tally) const {
    const double needed = std::log(2 / (1 - coverage)) / (2 * half_width * half_width);
    if (static_cast<double>(tally.runs) < needed) return std::nullopt;
    const double p = tally.fraction();
    return Conclusion{
        .estimate = p,
        .interval = Interval{std::max(p - half_width, 0.0), std::min(p + half_width, 1.0)}};
}

std::optional<Conclusion> BayesFactorTest::conclude(Tally tally) const {
    const Posterior before(prior, {});
    const Posterior after(prior, tally);
    const double factor = after.above(indifference.high) / after.below(indifference.low) *
                          before.below(indifference.low) / before.above(indifference.high);
    if (factor >= 1 / odds && factor <= odds) return std::nullopt;
    return Conclusion{.accepted = factor > 1};
}

std::optional<Conclusion> LaiTest::conclude(Tally tally) const {
    const double p = tally.fraction();
    const double divergence = weigh(tally.successes, std::log(p / threshold)) +
                              weigh(tally.failures(), std::log((1 - p) / (1 - threshold)));
    if (divergence < lai_boundary(cost * static_cast<double>(tally.runs))) return std::nullopt;
    return Conclusion{.accepted = p > threshold};
}

std::optional<Conclusion> conclude(const SequentialTest& test, Tally tally) {
    return std::visit([&](const auto& kind) { return kind.conclude(tally); }, test);
}

bool is_estimator(const SequentialTest& test) {
    return std::holds_alternative<BayesianEstimation>(test) ||
           std::holds_alternative<ChernoffEstimation>(test);
}

}  // namespace tutti
