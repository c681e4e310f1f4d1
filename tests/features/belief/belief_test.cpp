#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "features/belief/evaluation.hpp"
#include "features/belief/fitting.hpp"
#include "knowledge/belief/belief_file.hpp"
#include "support/layouts.hpp"
#include "support/statements.hpp"

namespace tutti::testing {
namespace {

using Form = ErrorLaw::Form;

/// Two readers with r and s of 0.4 and 0.2, and 0.2 and 0.5.
std::vector<CuratedCase> simulated_cases(std::size_t count) {
    std::mt19937 random(3);
    std::vector<CuratedCase> cases;
    while (cases.size() < count) {
        Support support;
        double wrong = 1;
        for (const auto& [name, r, s] : {std::tuple{"reach", 0.4, 0.2}, {"trips", 0.2, 0.5}}) {
            const std::uint32_t mentions = random() % 2 * (1 + random() % 5);
            if (mentions == 0) continue;
            support.sources.push_back({name, mentions});
            wrong *= s + (1 - s) * std::pow(r, mentions);
        }
        if (!support.sources.empty()) {
            cases.push_back({support, random() < wrong * 0x1p32 ? 0U : 1U});
        }
    }
    return cases;
}

TEST(Belief, LawsAndNegationFollowTheirFormulas) {
    EXPECT_NEAR((ErrorLaw{Form::beta_binomial, {2, 3}}.chance_of_error(2)), 3.0 / 5 * 4 / 6, 1e-12);
    EXPECT_NEAR(indra_belief().belief({{{"reach", 1, 1, 1}}}), 0.86 * 0.35, 1e-12);
    EXPECT_EQ(calibrated_belief().belief({}), 0);
    EXPECT_NEAR(calibrated_belief().belief({{{"reach", 50}}}), 0.73, 0.01);
}

TEST(Belief, FittingRecoversTheRatesThatMadeTheData) {
    const auto cases = simulated_cases(20'000);
    const auto sources = fittable_sources(cases, {});
    const auto model = fit_laws(cases, sources, Form::indra_paper, calibrated_belief());
    const auto posterior = sample_posterior(cases, sources, model, 1000, 1);
    const std::array<std::array<double, 2>, 2> truth{{{0.4, 0.2}, {0.2, 0.5}}};
    for (std::size_t i = 0; i < 4; ++i) {
        const auto [mean, low, high] = posterior.at(i / 2).at(i % 2);
        EXPECT_NEAR(model.law_of(sources.at(i / 2)).parameters.at(i % 2), truth.at(i / 2).at(i % 2),
                    high - low);
        EXPECT_NEAR(mean, truth.at(i / 2).at(i % 2), high - low);
        EXPECT_LT(high - low, 0.12);
    }
}

TEST(Belief, TheIntervalOfAShareIsThatOfItsBetaDistribution) {
    // Two errors in 20 give Beta(3, 19), whose quantiles are tabled.
    const std::vector<CuratedCase> cases{{{{{"reach", 1}}}, 18, 20}};
    const std::vector<std::string> sources{"reach"};
    const auto [mean, low, high] = sample_posterior(
        cases, sources, fit_laws(cases, sources, Form::binomial, {}), 20'000, 1)[0][0];
    EXPECT_NEAR(mean, 3.0 / 22, 0.004);
    EXPECT_NEAR(low, 0.0305, 0.004);
    EXPECT_NEAR(high, 0.3038, 0.01);
}

TEST(Belief, ALogisticModelSurvivesItsFileAndLeavesOtherSourcesToTheirLaws) {
    const auto model = train_logistic(simulated_cases(2000), FeatureSet::all, calibrated_belief());
    const auto again = read_belief_model({"m.json", belief_model_json(model)});
    const Support twice{{{"reach", 2}}};
    EXPECT_EQ(again.belief(twice), model.belief(twice));
    EXPECT_NEAR(model.belief(twice), 0.8 * (1 - 0.16), 0.025);
    EXPECT_EQ(model.belief({{{"signor", 1}}}), calibrated_belief().belief({{{"signor", 1}}}));
    EXPECT_THAT(refusal_of([] {
                    read_belief_model({"m.json", R"({"format":"tutti belief model","version":2})"});
                }),
                HasSubstr("later tutti"));
}

TEST(Belief, AForestIsTheSameOnAnyLayoutAndScoresAnAssembly) {
    const Scratch scratch;
    const auto curations = source_file("configs/assembly/curations.csv");
    expect_same_on_any_layout({"belief", "train", curations, "--model", "forest", "--trees", "50",
                               "--repeats", "1", "-o", scratch / "out"},
                              scratch / "out");
    const auto json =
        run_tutti({"assemble", scratch.write("a.jsonl", statement_line("Activation", "A", "B")),
                   "--belief", scratch / "out/belief_model.json", "--json", "-o",
                   scratch / "assembled"})
            .json();
    EXPECT_EQ(json["belief_model"], "forest");
    EXPECT_NEAR(json["belief_sum"].get<double>(), 0.5, 0.02);
}

TEST(Belief, LearnsFromVerdictsOnAnAssembly) {
    const Scratch scratch;
    generate_corpus(scratch / "in", 2000);
    run_tutti({"assemble", scratch / "in/statements.jsonl", "--json", "-o", scratch / "out"})
        .json();
    std::string verdicts = "Hash;Correct\n";
    for (const auto& row : records(scratch / "out/statements.tsv")) {
        verdicts +=
            fmt::format("{};{}\n", row.at("hash"), row.at("type") == "Complex" ? "no" : "Yes");
    }
    const Arguments train{"belief",
                          "train",
                          scratch.write("verdicts.csv", verdicts),
                          "--repeats",
                          "1",
                          "--json",
                          "-o",
                          scratch / "model"};
    EXPECT_THAT(run_tutti(train).err, HasSubstr("--statements"));
    EXPECT_GT(run_tutti(train + Arguments{"--statements", scratch / "out"})
                  .json()["evaluation"][0]["auprc"],
              0.999);
}

TEST(Belief, ReachesThePublishedFits) {
    REQUIRE_REFERENCE_DATA();
    const Scratch scratch;
    const auto json = run_tutti({"belief", "fit", reference("assembly/curation/paper_table2.tsv"),
                                 "--samples", "100", "--json", "-o", scratch / "out"})
                          .json();
    std::map<std::string, double> losses;
    for (const auto& fit : json["fits"]) {
        losses[fit["source"].get<std::string>() + fit["model"].get<std::string>()] =
            fit["neg_log_likelihood"];
    }
    const std::map<std::string, std::string> names{
        {"binomial", "binomial"}, {"beta_binomial", "beta-binomial"}, {"belief", "indra-paper"}};
    for (const auto& row : records(reference("assembly/expected/table2_fits.tsv"))) {
        EXPECT_NEAR(losses[row.at("reader") + names.at(row.at("model"))],
                    std::stod(row.at("neg_log_likelihood")), 0.001);
    }
}

TEST(Belief, AgreesWithThePublishedCrossValidationAndTheDefaultIsCalibrated) {
    REQUIRE_REFERENCE_DATA();
    const Scratch scratch;
    const auto rows =
        run_tutti({"belief", "train", reference("assembly/curation/curated_statements.tsv"),
                   "--features", "counts", "--sources", "reach,sparser,medscan,rlimsp,trips",
                   "--json", "-o", scratch / "out"})
            .json()["evaluation"];
    EXPECT_NEAR(rows[0]["auprc"].get<double>(), 0.9102, 0.002);
    EXPECT_NEAR(rows[0]["brier"].get<double>(), 0.1526, 0.0005);
    EXPECT_EQ(rows[1]["model"], "calibrated");
    EXPECT_GE(rows[1]["auprc"], 0.92);
    EXPECT_LE(rows[1]["brier"], 0.15);
}

}  // namespace
}  // namespace tutti::testing
