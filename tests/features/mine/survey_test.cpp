#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

/// Each reaction is two letters, its reactant and its product. All nodes have SBO terms, or none.
std::string network(const std::string& species, const std::string& reactions,
                    const std::string& term = {}) {
    std::string text =
        R"(<sbml xmlns="http://www.sbml.org/sbml/level2/version4" level="2" version="4"><model><listOfSpecies>)";
    for (const char id : species) text += fmt::format(R"(<species id="{}" {}/>)", id, term);
    text += "</listOfSpecies><listOfReactions>";
    for (const auto ends : split(reactions, " ")) {
        text += fmt::format(
            R"(<reaction id="{}" {}><listOfReactants><speciesReference species="{}"/></listOfReactants>)"
            R"(<listOfProducts><speciesReference species="{}"/></listOfProducts></reaction>)",
            ends, term, ends[0], ends[1]);
    }
    return text + "</listOfReactions></model></sbml>";
}

class Survey : public ::testing::Test {
protected:
    Survey() {
        scratch.write("models/single.xml", network("ab", "ab", R"(sboTerm="SBO:0000176")"));
        scratch.write("models/chain.xml", network("abc", "ab bc"));
        scratch.write("models/ring.xml", network("ab", "ab ba"));
        scratch.write("models/fork.xml", network("abc", "ab ac"));
    }

    nlohmann::json mine(const Arguments& options) const {
        return run_tutti(Arguments{"mine", scratch / "models", "--json", "-o", scratch / "out"} +
                         options)
            .json();
    }

    Scratch scratch;
};

TEST_F(Survey, CountsModelsReactionsAndCycles) {
    const auto found = mine({"--min-support", "4", "--motif", "cycle2"});
    // S, R, S > R, R > S and S > R > S.
    EXPECT_EQ(found["patterns"], 5);
    EXPECT_EQ(found["queries"][0].dump(),
              R"({"embeddings":2,"graphs":1,"models":1,"query":"cycle2"})");
    EXPECT_THAT(records(scratch / "out/key_figures.tsv").at(0),
                ::testing::IsSupersetOf(
                    Record{{"models", "4"}, {"species", "10"}, {"mean_reactions", "1.75"}}));
    EXPECT_THAT(records(scratch / "out/reaction_classes.tsv"),
                ElementsAre(Record{{"reactants", "1"},
                                   {"products", "1"},
                                   {"modifiers", "0"},
                                   {"reactions", "7"},
                                   {"models", "4"}}));
}

TEST_F(Survey, RoundsSharesUpAndFiltersByTheMaximum) {
    // Beside the five that all have, R > S > R is in two models, and R < S > R in one.
    const auto patterns = [&](const std::string& least, const std::string& most) {
        return mine(
            {"--max-edges", "2", "--min-support", least, "--max-support", most})["patterns"];
    };
    EXPECT_EQ(patterns("26%", "100%"), 6);
    EXPECT_EQ(patterns("51%", "100%"), 5);
    EXPECT_EQ(patterns("2", "26%"), 1);
}

TEST_F(Survey, KeepsOnlyWhatHasSboTermsOnRequest) {
    const auto found = mine({"--min-support", "1", "--labels", "sbo"});
    EXPECT_EQ(found["graphs"], 1);
    EXPECT_EQ(found["patterns"], 5);
}

TEST_F(Survey, SimilarityIsTheCosineOfWeightedCounts) {
    mine({"--min-support", "1", "--max-edges", "2"});
    // What all have weighs nothing. The chain has R > S > R once; the ring has it twice, and
    // besides only patterns of three edges or more.
    const auto rows = records(scratch / "out/neighbours.tsv");
    ASSERT_EQ(rows.size(), 2);
    EXPECT_THAT((std::array{rows[0].at("model"), rows[0].at("neighbour")}),
                UnorderedElementsAre("chain", "ring"));

    // This one has R > S > R twice, like three of the five models, and R < S > R twice, like two.
    scratch.write("models/branch.xml", network("abcd", "ab bc bd"));
    mine({"--min-support", "1", "--max-edges", "2"});
    Record similarity;
    for (const auto& row : records(scratch / "out/neighbours.tsv")) {
        if (row.at("model") == "branch") similarity[row.at("neighbour")] = row.at("similarity");
    }
    const double length = std::hypot(std::log(5.0 / 3), std::log(5.0 / 2));
    EXPECT_NEAR(std::stod(similarity.at("chain")), std::log(5.0 / 3) / length, 1e-5);
    EXPECT_NEAR(std::stod(similarity.at("fork")), std::log(5.0 / 2) / length, 1e-5);
}

}  // namespace
}  // namespace tutti::testing
