#include "base/statistics/sequential_test.hpp"

#include <random>

#include "support/expect.hpp"

namespace tutti::testing {
namespace {

std::pair<Tally, Conclusion> run_test(const std::string& text, const auto& next_outcome) {
    const auto test = parse_test(text);
    for (Tally tally;;) {
        tally.successes += next_outcome(tally.runs++) ? 1 : 0;
        if (const auto conclusion = conclude(test, tally)) return {tally, *conclusion};
    }
}

double acceptance_rate(const std::string& test, double probability) {
    constexpr int trials = 20'000;
    std::mt19937 engine(5);
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const auto outcome = [&](auto) { return engine() < probability * 0x1p32; };
        accepted += run_test(test, outcome).second.accepted == true ? 1 : 0;
    }
    return static_cast<double>(accepted) / trials;
}

TEST(Sprt, ErrsAtMostOnceInItsOddsAtTheEdgesOfIndifference) {
    const double false_acceptance = acceptance_rate("SPRT 0.7 20 0.05", 0.65);
    const double false_rejection = 1 - acceptance_rate("SPRT 0.7 20 0.05", 0.75);
    for (const double rate : {false_acceptance, false_rejection}) {
        EXPECT_LE(rate, 1.0 / 20);
        EXPECT_GE(rate, 0.8 / 20) << "it should not waste runs either";
    }
}

TEST(SequentialTests, StopWhereThePublishedProgramDoes) {
    REQUIRE_REFERENCE_DATA();
    std::map<std::string, std::string> outcomes;
    for (auto& row : records(reference("extension/expected/statistics/sequences.tsv"))) {
        outcomes[row["sequence"]] = row["outcomes"];
    }
    int compared = 0;
    for (auto& row : records(reference("extension/expected/statistics/results.tsv"))) {
        SCOPED_TRACE(row["sequence"] + " " + row["test"]);
        auto test = row["test"];
        // That program's Chernoff bound is one-sided, so its coverage c is a two-sided 2c - 1.
        if (test == "CHB 0.05 0.9") test = "CHB 0.05 0.8";
        if (test == "CHB 0.1 0.99") test = "CHB 0.1 0.98";
        const auto [tally, conclusion] =
            run_test(test, [&](std::size_t i) { return outcomes[row["sequence"]].at(i) == '1'; });
        if (conclusion.estimate) {
            EXPECT_NEAR(*conclusion.estimate, std::stod(row["result"]), 1e-6);
        } else {
            EXPECT_EQ(conclusion.accepted, row["result"] == "accept");
        }
        // Its BFTI counts the indifference region into the prior odds, and so stops elsewhere.
        if (test.starts_with("BFTI")) continue;
        EXPECT_EQ(tally, (Tally{std::stoul(row["successes"]), std::stoul(row["samples"])}));
        ++compared;
    }
    EXPECT_EQ(compared, 72);
}

TEST(SequentialTests, FollowTheirDefinitionsWhereThatProgramDoesNot) {
    const auto runs_until = [](const std::string& test, bool outcome) {
        return run_test(test, [&](auto) { return outcome; }).first.runs;
    };
    EXPECT_EQ(runs_until("CHB 0.05 0.9", true), 600);  // ln 20 / 0.005 = 599.1
    // After n successes the factor is (0.65 / 0.25) (1 - 0.75^(n+1)) / 0.65^(n+1): 71.6, then
    // 113.9.
    EXPECT_EQ(runs_until("BFTI 0.7 100 1 1 0.05", true), 8);
    // n ln(1 / 0.7) first passes h(t)^2 / 2t at n = 4: 1.43 against 1.24, after 1.07 against 1.53.
    EXPECT_EQ(runs_until("Lai 0.7 0.01", true), 4);
    EXPECT_EQ(runs_until("lai 0.5 1", false), 1);
}

TEST(SequentialTests, RefuseImpossibleParameters) {
    const auto refusal = [](const char* text) { return refusal_of([&] { parse_test(text); }); };
    EXPECT_THAT(refusal("BEST 0.05 1 1 1"), HasSubstr("coverage"));
    EXPECT_THAT(refusal("SPRT 0.99 100 0.05"), HasSubstr("smaller half-width"));
    EXPECT_THAT(refusal("SPRT 0.9"), HasSubstr("SPRT <threshold> <odds> <half-width>"));
    EXPECT_THAT(refusal("Wald"), HasSubstr("is no test"));
}

TEST(WilsonInterval, SolvesItsDefiningEquation) {
    for (const auto tally : {Tally{0, 20}, Tally{7, 20}, Tally{9999, 10'000}}) {
        const auto [low, high] = wilson_interval(tally);
        for (const double p : {low, high}) {
            EXPECT_NEAR(std::abs(tally.fraction() - p),
                        1.959964 * std::sqrt(p * (1 - p) / static_cast<double>(tally.runs)), 1e-7);
        }
        EXPECT_LT(low, high);
    }
}

}  // namespace
}  // namespace tutti::testing
