#include <cmath>
#include <nlohmann/json.hpp>

#include "support/described.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

class WorkedExample : public ::testing::Test {
protected:
    nlohmann::json run(const Arguments& command) const {
        return run_tutti(command + Arguments{"--json", "-o", scratch / "out"}).json();
    }

    std::vector<std::string> assembled(const std::string& name, const std::string& text) const {
        run({"assemble", scratch.write(name, text), "--plain"});
        return described_at(scratch / "out/statements.jsonl");
    }

    /// Single mentions: 30 in 40 are right from one reader, and 10 in 40 from
    /// another.
    fs::path curations() const {
        std::string text = "stmt_hash,type,reach,sparser,correct\n";
        for (int i = 0; i < 80; ++i) {
            text += std::to_string(i + 1) + (i < 40 ? ",Activation,1,0," : ",Activation,0,1,");
            text += i < 30 || i >= 70 ? "1\n" : "0\n";
        }
        return scratch.write("curations.csv", text);
    }

    Scratch scratch;
};

TEST_F(WorkedExample, DuplicatesMergeAndASiteSupportsTheStatementWithout) {
    const auto line = [](const std::string& site, const std::string& paper) {
        return R"({"type":"Phosphorylation","enz":{"name":"A"},"sub":{"name":"B"},)" + site +
               R"("evidence":[{"source_api":"reach","pmid":")" + paper + "\"}]}\n";
    };
    const std::string site = R"("residue":"S","position":"9",)";
    const Arguments options{"--plain", "--belief", "indra", "--json"};
    const auto input = scratch.write("in.jsonl", line(site, "1") + line("", "2") + line(site, "3"));
    const auto found =
        run_tutti(Arguments{"assemble", input, "-o", scratch / "out"} + options).json();
    EXPECT_EQ(found["unique"], 2);
    EXPECT_EQ(found["refinements"], 1);
    // INDRA's belief in n mentions by Reach is 1 - (0.05 + 0.3^n), here with n of 2 and 3.
    EXPECT_NEAR(found["belief_sum"].get<double>(), 0.86 + 0.923, 1e-6);

    run_tutti(Arguments{"assemble", scratch / "out", "-o", scratch / "again"} + options).json();
    EXPECT_EQ(file_at(scratch / "again/statements.jsonl").bytes,
              file_at(scratch / "out/statements.jsonl").bytes);
}

TEST_F(WorkedExample, SignorGivesEffectsMechanismsAndActiveForms) {
    EXPECT_THAT(assembled("signor.tsv",
                          "ENTITYA\tIDA\tENTITYB\tIDB\tEFFECT\tMECHANISM\tRESIDUE\n"
                          "A\tP00001\tB\tP00002\tdown-regulates activity\tphosphorylation\tSer9\n"
                          "C\tP00003\tD\tP00004\tup-regulates quantity by "
                          "expression\ttranscriptional regulation\t\n"),
                UnorderedElementsAre("A inhibits B", "A phosphorylates B on S9",
                                     "B (phosphorylated on S9) is inactive",
                                     "C (active in transcription) increases the amount of D"));
}

TEST_F(WorkedExample, BioGridGivesAComplexForEachPhysicalPair) {
    EXPECT_THAT(assembled("biogrid.tab3.txt",
                          "#BioGRID Interaction ID\tOfficial Symbol Interactor A\tOfficial Symbol "
                          "Interactor B\tExperimental System Type\n"
                          "1\tA\tB\tphysical\n2\tB\tA\tphysical\n3\tA\tC\tgenetic\n"),
                ElementsAre("A and B bind"));
}

TEST_F(WorkedExample, EveryLawFitsSingleMentionsByTheirShare) {
    const auto fits = run({"belief", "fit", curations(), "--samples", "100"})["fits"];
    ASSERT_FALSE(fits.empty());
    for (const auto& fit : fits) {
        EXPECT_NEAR(fit["neg_log_likelihood"].get<double>(),
                    -30 * std::log(0.75) - 10 * std::log(0.25), 0.01)
            << fit;
    }
}

TEST_F(WorkedExample, CrossValidationFindsTheBrierScoreOfTheTrueShares) {
    const auto rows = run(
        {"belief", "train", curations(), "--features", "counts", "--repeats", "3"})["evaluation"];
    // Shares learned from other folds lose a little against the true ones.
    EXPECT_NEAR(rows[0]["brier"].get<double>(), 0.75 * 0.25, 0.01);
}

}  // namespace
}  // namespace tutti::testing
