#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "base/statistics/tally.hpp"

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

/// Runs as often as the two-sided Chernoff-Hoeffding bound needs for this half-width and coverage.
struct ChernoffEstimation {
    double half_width;
    double coverage;

    std::optional<Conclusion> conclude(Tally tally) const;
};

/// Weighs "p >= high" against "p <= low" by their Bayes factor (Jha et al. 2009). Without an
/// indifference region the two limits are equal.
struct BayesFactorTest {
    Interval indifference;
    double odds;
    BetaPrior prior;

    std::optional<Conclusion> conclude(Tally tally) const;
};

/// Lai's (1988) nearly optimal test of "p >= threshold", given the cost of one run.
struct LaiTest {
    double threshold;
    double cost;

    std::optional<Conclusion> conclude(Tally tally) const;
};

using SequentialTest =
    std::variant<Sprt, BayesianEstimation, ChernoffEstimation, BayesFactorTest, LaiTest>;

/// The conclusion, if the test stops at this tally. Ask after every run, in run order.
std::optional<Conclusion> conclude(const SequentialTest& test, Tally tally);

bool is_estimator(const SequentialTest& test);

/// Reads a keyword and its parameters, such as "SPRT 0.9 1000 0.01".
SequentialTest parse_test(std::string_view text);

}  // namespace tutti
