#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "tutti/statistics/tally.hpp"

namespace tutti {

/// How a sequential test ended. A hypothesis test sets `accepted`, an estimator `estimate`.
struct Conclusion {
    std::optional<bool> accepted{};
    std::optional<double> estimate{};
    std::optional<Interval> interval{};  ///< where the estimator brings its own
};

/// Wald's sequential probability ratio test. It accepts "p >= high" or rejects it for "p <= low",
/// and is wrong about either with a probability of at most 1 / odds.
class Sprt {
public:
    Sprt(Interval indifference, double odds);

    std::optional<Conclusion> conclude(Tally tally) const;

private:
    double success_weight_;
    double failure_weight_;
    double limit_;
};

struct BetaPrior {
    double alpha = 1;
    double beta = 1;
};

/// Bayesian estimation (Zuliani, Platzer and Clarke 2010): stops once an interval of the given
/// half-width about the posterior mean holds the given share of the posterior.
struct BayesianEstimation {
    double half_width;
    double coverage;
    BetaPrior prior;

    std::optional<Conclusion> conclude(Tally tally) const;
};

using SequentialTest = std::variant<Sprt, BayesianEstimation>;

/// The conclusion, if the test stops at this tally. Ask after every run, in run order.
std::optional<Conclusion> conclude(const SequentialTest& test, Tally tally);

bool is_estimator(const SequentialTest& test);

/// Reads "SPRT 0.9 1000 0.01" or "BEST 0.05 0.9 1 1".
SequentialTest parse_test(std::string_view text);

}  // namespace tutti
