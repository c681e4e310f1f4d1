#include "tutti/statistics/sequential_test.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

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
    double below(double probability) const {
        namespace policies = boost::math::policies;
        return boost::math::ibeta(alpha, beta, std::clamp(probability, 0.0, 1.0),
                                  policies::make_policy(policies::promote_double<false>()));
    }
};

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

std::optional<Conclusion> conclude(const SequentialTest& test, Tally tally) {
    return std::visit([&](const auto& kind) { return kind.conclude(tally); }, test);
}

bool is_estimator(const SequentialTest& test) {
    return std::holds_alternative<BayesianEstimation>(test);
}

}  // namespace tutti
