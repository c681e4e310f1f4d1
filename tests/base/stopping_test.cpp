#include <cmath>
#include <random>

#include "base/statistics/sequential_test.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

/// Under a flat prior, P(p < x) is the chance of more than s successes in n + 1 trials at x.
double posterior_below(double x, Tally tally) {
    const auto trials = static_cast<double>(tally.runs + 1);
    double term = std::pow(1 - x, trials);
    double above = 0;
    for (std::uint64_t i = 0; i <= tally.successes; ++i) {
        above += term;
        term *= (trials - static_cast<double>(i)) / static_cast<double>(i + 1) * x / (1 - x);
    }
    return 1 - above;
}

/// Calls `check` with the test's conclusion at each tally of random sequences, until they stop.
void follow(const std::string& text, const auto& check) {
    const auto test = parse_test(text);
    std::mt19937 random(1);
    for (const unsigned percent : {30, 45, 55, 70}) {
        std::optional<Conclusion> conclusion;
        for (Tally tally; !conclusion;) {
            ASSERT_LT(++tally.runs, 500);
            tally.successes += random() % 100 < percent ? 1 : 0;
            conclusion = conclude(test, tally);
            check(tally, conclusion);
        }
    }
}

void expect_decision(double odds, double limit, const std::optional<Conclusion>& conclusion) {
    const auto expected = odds > limit || odds < 1 / limit ? std::optional(odds > 1) : std::nullopt;
    EXPECT_EQ(conclusion.value_or(Conclusion{}).accepted, expected) << odds;
}

TEST(Stopping, SprtFollowsTheLikelihoodRatio) {
    follow("SPRT 0.6 50 0.1", [](Tally tally, const auto& conclusion) {
        expect_decision(
            std::pow(0.7 / 0.5, tally.successes) * std::pow(0.3 / 0.5, tally.failures()), 50,
            conclusion);
    });
}

TEST(Stopping, BftFollowsTheBayesFactor) {
    follow("BFT 0.62 20 1 1", [](Tally tally, const auto& conclusion) {
        const double below = posterior_below(0.62, tally);
        expect_decision((1 - below) / below * 0.62 / 0.38, 20, conclusion);
    });
}

TEST(Stopping, BestWaitsForItsIntervalToHoldTheCoverage) {
    follow("BEST 0.1 0.9 1 1", [](Tally tally, const auto& conclusion) {
        const double mean =
            static_cast<double>(tally.successes + 1) / static_cast<double>(tally.runs + 2);
        const double held = posterior_below(mean + 0.1, tally) - posterior_below(mean - 0.1, tally);
        EXPECT_NEAR(conclusion.value_or(Conclusion{}).estimate.value_or(-1),
                    held >= 0.9 ? mean : -1, 1e-12);
    });
}

}  // namespace
}  // namespace tutti::testing
