#include "features/yield/estimator.hpp"

#include <nlohmann/json.hpp>

#include "base/core/collections.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

using namespace discovery;

Statement binding(const std::vector<std::string>& genes, double belief,
                  const std::string& source = "reach") {
    return {.type = StatementType::complex,
            .objects = mapped(genes,
                              [](const std::string& name) {
                                  return Agent{name, {{"HGNC", name}}};
                              }),
            .evidence = {{source}},
            .belief = belief};
}

TEST(Yield, BinsAreOpenBelowAndAddUpFromTheTop) {
    YieldEstimator estimator({}, {}, EvidenceSources::read);
    for (const auto* partner : {"B", "C", "H"}) estimator.add_known(binding({partner, "A"}, 1));
    estimator.add_known(binding({"B", "C"}, 1));
    auto modified = binding({"A", "B"}, 0.995);
    modified.objects[0].modifications.push_back({});
    auto family = binding({"A", "ERK"}, 1);
    family.objects[1].references = {{"FPLX", "ERK"}};
    for (const auto& statement :
         {modified, binding({"A", "B", "C"}, 1), binding({"A", "B", "D"}, 1),
          binding({"A", "E"}, 0.9), binding({"E", "A"}, 0.85), binding({"A", "F"}, 0.81),
          binding({"A", "H"}, 0.5), binding({"A", "I"}, 0.45), binding({"A", "J"}, 0),
          binding({"A", "K"}, 1, "signor"), family}) {
        estimator.add(statement);
    }
    const auto found = std::move(estimator).finish();
    EXPECT_EQ(found.known, 3);
    EXPECT_EQ(found.repeats, 1);
    EXPECT_THAT(mapped(found.missing, [](const ReadComplex& one) { return one.genes.back(); }),
                ElementsAre("D", "E", "F", "I", "J"));
    EXPECT_NEAR(found.bins[0].expected_new(), 0.995, 1e-12);
    EXPECT_EQ(found.bins[3].missing, 2);
    EXPECT_NEAR(found.bins[7].expected_new(), -0.05, 1e-12);
    EXPECT_EQ(found.bins.back().curated_so_far, 3);
    EXPECT_NEAR(found.bins.back().expected_so_far, 0.995 + 0.9 + 0.81, 1e-12);
}

TEST(Yield, RanksTheExampleAndFilters) {
    const Scratch scratch;
    const Arguments command{"yield",
                            "--statements",
                            example("discovery/read.jsonl"),
                            "--known",
                            example("discovery/curated.sif"),
                            "--json",
                            "-o",
                            scratch / "out"};
    const auto found = run_tutti(command).json();
    EXPECT_EQ(found["known"], 2);
    EXPECT_NEAR(found["expected_new"].get<double>(), 0.98 + 0.97 + 0.96 - 1 + 0.3, 1e-9);
    EXPECT_EQ(records(scratch / "out/missing.tsv")[0].at("sentence"),
              "Illustrative: EGFR binds GRB2.");
    EXPECT_EQ(run_tutti(command + Arguments{"--min-belief", "0.5"}).json()["missing"], 2);
}

TEST(Yield, BioGridKnowsItsOwnRows) {
    REQUIRE_REFERENCE_DATA();
    const Scratch scratch;
    const Arguments command{"yield",
                            "--statements",
                            reference("assembly/expected/format_biogrid.jsonl.gz"),
                            "--known",
                            reference("assembly/formats/biogrid_sample.tab3.txt"),
                            "--sources",
                            "any",
                            "--json",
                            "-o",
                            scratch / "out"};
    for (const auto& resources : {Arguments{}, {"--resources", reference("assembly")}}) {
        const auto found = run_tutti(command + resources).json();
        EXPECT_EQ(found["known"], 17);
        EXPECT_EQ(found["missing"], 0);
    }
}

}  // namespace
}  // namespace tutti::testing
