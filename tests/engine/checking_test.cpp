#include <cmath>

#include "base/core/collections.hpp"
#include "features/screen/mutants.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"
#include "support/runs.hpp"

namespace tutti::testing {
namespace {

/// X rises when first drawn, which is one step in four.
Model four_slots() {
    return model_from("A;;;2;1\nX;A;;2;0\nY;X;;2;0\nB;A;;2;1\nC;A;;2;1\n");
}

TEST(Checking, MatchesExactProbabilities) {
    const auto model = four_slots();
    const std::vector<std::pair<std::string, double>> cases{
        {"F[3](X==1)", 1 - std::pow(0.75, 3)},
        {"F[4](Y==1)", 1 - std::pow(0.75, 4) - std::pow(0.75, 3)},
        {"(X==0)U[2,3](X==1)", 0.75 - std::pow(0.75, 3)},
        {"F[9](X==1 & step<=2)", 1 - std::pow(0.75, 2)}};
    const auto results = measured(
        model, mapped(cases, [&](const auto& one) { return property_from(one.first, model); }),
        {100'000});
    for (std::size_t i = 0; i < cases.size(); ++i) {
        EXPECT_NEAR(results[i].probability, cases[i].second, 0.006) << cases[i].first;
    }
}

TEST(Checking, SprtKeepsItsErrorRatesOnRealRuns) {
    const auto model = four_slots();
    const std::vector property{property_from("F[1](X==1)", model)};  // p = 0.25
    int wrong_acceptances = 0;
    int wrong_rejections = 0;
    for (Seed seed = 0; seed < 1000; ++seed) {
        const auto accepts = [&](const char* test) {
            return measured(model, property, {.test = parse_test(test)}, seed)[0].accepted == true;
        };
        wrong_acceptances += accepts("SPRT 0.3 10 0.05") ? 1 : 0;
        wrong_rejections += accepts("SPRT 0.2 10 0.05") ? 0 : 1;
    }
    // Wald's bound is 100 of 1,000; the allowance is two standard errors.
    for (const int wrong : {wrong_acceptances, wrong_rejections}) {
        EXPECT_LE(wrong, 119);
        EXPECT_GE(wrong, 60);
    }
}

TEST(Checking, DecidesThresholdsAndReportsFreshRuns) {
    const auto model = four_slots();
    for (const auto& [bound, accepted] : std::vector<std::pair<std::string, bool>>{{"P>=0.2", true},
                                                                                   {"P>0.3", false},
                                                                                   {"P<=0.3", true},
                                                                                   {"P<0.2", false},
                                                                                   {"P>=1", false},
                                                                                   {"P>0", true}}) {
        const auto result = measured(model, {property_from(bound + " [F[1](X==1)]", model)})[0];
        EXPECT_EQ(result.accepted, accepted) << bound;
        EXPECT_EQ(result.tally.runs, default_runs);
    }
}

TEST(Checking, VerdictsDependNeitherOnBatchesNorOnThreads) {
    Generator generate(3);
    const auto family = generate.family(8, 3);
    std::vector<Property> properties;
    for (int i = 0; i < 6; ++i) {
        properties.push_back(property_from(generate.formula(8, 2, 30), family.baseline));
        if (i % 2 == 0) properties.back().condition.settings = {{ElementId(i), 1}};
    }
    const auto candidates =
        mapped(indices(700), [&](auto) { return Variant{generate.extension(family, 2)}; });
    Workers workers;
    Checker checker(workers, {family, properties});
    workers.set_threads(3);
    const auto together = checker.judge(candidates, {5, 150}, Scrutiny::report);
    workers.set_threads(1);
    for (std::size_t i = 0; i < candidates.size(); i += 9) {
        const auto alone =
            checker.judge(std::span(candidates).subspan(i, 1), {5, 150}, Scrutiny::report);
        for (std::size_t property = 0; property < properties.size(); ++property) {
            ASSERT_TRUE(std::ranges::equal(together.words(i, property, Finding::holds),
                                           alone.words(0, property, Finding::holds)))
                << i;
        }
    }
}

TEST(Screen, FindsRedundantPairsAndAgreesWithPinnedChecks) {
    const auto model = model_from("S;;;2;1\nA;S;;2;0\nB;S;;2;0\nOut;A,B;;2;0\n");
    std::vector properties{property_from("G[100,110](Out==1)", model),
                           property_from("F[3](Out==1)", model)};
    Workers workers;
    Checker checker(workers, {{model}, properties, 1});
    const auto result = screen(checker, ScreenOrder::single_and_double, 500);
    ASSERT_EQ(result.mutants.size(), 8 + 24);
    EXPECT_TRUE(std::ranges::is_sorted(result.mutants, std::greater{}, &Mutant::effect));
    const auto best_pair = std::ranges::max(result.mutants, {}, &Mutant::synergy);
    EXPECT_EQ(print_settings(best_pair.pins, model, Start::Kind::pinned), "A=0, B=0");
    for (const auto& mutant : result.mutants) {
        for (auto& property : properties) property.condition.settings = mutant.pins;
        EXPECT_EQ(mutant.successes[1], measured(model, properties, {500})[1].tally.successes);
    }
}

}  // namespace
}  // namespace tutti::testing
