#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/core/collections.hpp"
#include "features/mutex/exclusive_groups.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

using namespace discovery;

constexpr unsigned samples = 12;

/// Genes A, B, ... from one bit for each sample.
Alterations cohort_of(const std::vector<unsigned>& rows) {
    Alterations cohort{mapped(indices(samples), [](std::size_t i) { return std::to_string(i); })};
    for (const auto row : rows) {
        cohort.genes.push_back({std::string(1, static_cast<char>('A' + cohort.genes.size())),
                                mapped(indices(samples), [&](std::size_t i) {
                                    return static_cast<std::uint8_t>((row >> i) & 1U);
                                })});
    }
    return cohort;
}

/// The share of all rearrangements of a row that overlap the others as little.
double share_as_exclusive(unsigned row, unsigned others) {
    double all = 0;
    double as_exclusive = 0;
    for (unsigned shuffled = 0; shuffled < 1U << samples; ++shuffled) {
        if (std::popcount(shuffled) != std::popcount(row)) continue;
        ++all;
        if (std::popcount(shuffled & others) <= std::popcount(row & others)) ++as_exclusive;
    }
    return as_exclusive / all;
}

TEST(MutexMethod, RawPValuesMeetTheCountOfAllShuffles) {
    const std::vector<unsigned> rows{0b000000001111, 0b000001111000, 0b011100000000};
    const auto found = inspect(cohort_of(rows), nullptr, {{0, 1, 2}}).at(0);
    for (std::size_t gene = 0; gene < 3; ++gene) {
        EXPECT_NEAR(found.raw_p.at(gene),
                    share_as_exclusive(rows[gene], rows[(gene + 1) % 3] | rows[(gene + 2) % 3]),
                    1e-12);
    }
}

TEST(MutexMethod, CandidatesShareATargetOrRegulateAMember) {
    // A and B regulate C, D regulates A, and E regulates only F.
    const GeneNetwork network{{"A", "B", "C", "D", "E", "F"}, {{0, 2}, {1, 2}, {3, 0}, {4, 5}}};
    const auto found =
        inspect(cohort_of({0x3, 0xC, 0x30, 0xC0, 0x300, 0xC00}), &network, {{0}, {4}});
    EXPECT_THAT(found.at(0).candidates, UnorderedElementsAre(1, 2, 3));
    EXPECT_THAT(found.at(1).candidates, ElementsAre(5));
}

TEST(MutexMethod, QValuesCountTheRandomScoresThatAreAsLow) {
    using ::testing::DoubleNear;
    using ::testing::Pointwise;
    const std::array scores{0.001, 0.01, 0.02, 0.3};
    const RandomRuns runs{10, {0.2, 0.01, 0.5, 0.015, 0.1, 0.25}, 0.5};
    EXPECT_THAT(q_values(scores, runs, QValues::published),
                Pointwise(DoubleNear(1e-12), {0.0, 1.0 / 20, 2.0 / 30, 5.0 / 40}));
    EXPECT_THAT(q_values(scores, runs, QValues::cautious),
                Pointwise(DoubleNear(1e-12), {1.0 / 10, 3.0 / 20, 5.0 / 30, 11.0 / 40}));

    // Three groups at 0.07 expect 3 * 0.86 more true than false ones, and four at 0.3 only 4 * 0.4.
    const auto best = best_cutoff(cutoff_guide(std::array{0.0, 0.08, 0.065, 0.295}));
    EXPECT_EQ(best.fdr, 0.07);
    EXPECT_EQ(best.groups, 3);
    EXPECT_EQ(best_cutoff(cutoff_guide(std::array{0.495})).groups, 0);
}

class Discovery : public ::testing::Test {
protected:
    Discovery() {
        scratch.write("resources/hgnc.tsv",
                      "hgnc_id\tsymbol\tentrez_id\nHGNC:1\tKINA\t11\nHGNC:2\tKINB\t12\nHGNC:"
                      "3\tUPS\t13\nHGNC:4\tLIG\t14\n");
        scratch.write("resources/relations.csv",
                      "HGNC,KINA,isa,FPLX,KIN\nHGNC,KINB,isa,FPLX,KIN\n");
    }

    nlohmann::json run(const Arguments& command) const {
        return run_tutti(command + Arguments{"--resources", scratch / "resources", "--json", "-o",
                                             scratch / "out"})
            .json();
    }

    std::map<std::string, Record> pairs(const std::string& sif) const {
        run({"codependency", "--statements", scratch.write("network.sif", sif), "--screens",
             scratch.write("screen.csv",
                           "line,KINA,KINB,LIG,UPS\nl1,1,2,5,1\nl2,2,1,1,4\nl3,3,4,2,2\nl4,4,3,4,"
                           "2\nl5,,9,3,7\n")});
        std::map<std::string, Record> found;
        for (const auto& row : records(scratch / "out/pairs.tsv")) {
            found[row.at("a") + " " + row.at("b")] = row;
        }
        return found;
    }

    Scratch scratch;
};

TEST_F(Discovery, CodependencyOfFourLinesHasItsClosedForm) {
    // Here r is 3 / 5, and with two degrees of freedom p is 1 - |r|.
    const auto pair = pairs("UPS\tactivates\tLIG\n").at("KINA KINB");
    EXPECT_NEAR(std::stod(pair.at("ln_p")), std::log(0.4), 1e-5);
    EXPECT_NEAR(std::erfc(std::stod(pair.at("z")) / std::sqrt(2)), 0.4, 1e-5);
}

TEST_F(Discovery, CodependencyIsExplainedByEdgesFamiliesAndParents) {
    Record explained;
    for (const auto& [genes, row] : pairs("UPS\tphosphorylates\tKIN\nLIG\tactivates\tUPS\n")) {
        if (!row.at("explanations").empty()) explained[genes] = row.at("explanations");
    }
    EXPECT_EQ(explained, (Record{{"KINA KINB", "family"},
                                 {"LIG UPS", "direct"},
                                 {"KINA UPS", "parent link"},
                                 {"KINB UPS", "parent link"}}));
}

TEST_F(Discovery, YieldKnowsBioGridsPairsInEitherOrder) {
    const auto known = scratch.write(
        "biogrid.tab3.txt",
        "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\t"
        "Official Symbol Interactor A\tOfficial Symbol Interactor B\tExperimental System Type\n"
        "1\t11\t13\tKINA\tUPS\tphysical\n2\t14\t12\tLIG\tKINB\tphysical\n"
        "3\t11\t14\tKINA\tLIG\tgenetic\n");
    const auto found =
        run({"yield", "--sources", "any", "--known", known, "--statements",
             scratch.write("read.sif", "KINA\tpp\tUPS\nKINB\tpp\tLIG\nKINA\tpp\tLIG\n")});
    EXPECT_EQ(found["known"], 2);
    EXPECT_EQ(found["missing"], 1);
}

}  // namespace
}  // namespace tutti::testing
