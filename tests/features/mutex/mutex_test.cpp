#include <nlohmann/json.hpp>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/mutex/alteration_file.hpp"
#include "support/cancer_data.hpp"
#include "support/layouts.hpp"

namespace tutti::testing {
namespace {

using namespace discovery;
using Names = std::vector<std::string>;

InputFile unpacked(const std::string& name) {
    return unpack(file_at(reference("mutex/" + name))).front();
}

/// The original's tables have rows of any length.
std::vector<Names> original_rows(const std::string& name) {
    const auto text = unpacked("expected/" + name).bytes;
    auto rows = mapped(split(text, "\n"), [](std::string_view line) {
        const auto cells = split(line, "\t");
        return Names(cells.begin(), cells.end());
    });
    rows.erase(rows.begin());
    return rows;
}

std::vector<double> column(const std::vector<Names>& rows, std::size_t place) {
    return mapped(rows, [&](const Names& row) { return std::stod(row[place]); });
}

TEST(MutexMethod, MeetsTheExactPartOfTheOriginal) {
    REQUIRE_REFERENCE_DATA();
    Names warnings;
    const auto cohort = read_alterations(unpacked("tcga_gbm.tsv.gz"), warnings);
    const auto names = mapped(cohort.genes, std::mem_fn(&AlteredGene::name));
    NetworkBuilder builder(NetworkBuilder::Edges::regulations, {});
    const auto sif = unpacked("network_pc_spike.sif.gz").bytes;
    for (const auto line : split(sif, "\n")) {
        const auto cells = split(line, "\t");
        builder.add(
            {.subject = Agent{std::string(cells[0])}, .objects = {{std::string(cells[2])}}});
    }
    const auto network = std::move(builder).finish();
    const auto rows = original_rows("gbm_exact.tsv");
    ASSERT_EQ(rows.size(), 248);
    const auto found =
        inspect(cohort, &network, mapped(rows, [&](const Names& row) {
                    return mapped(split(row[0], ","), [&](std::string_view name) -> Gene {
                        return rank_in(names, std::string(name));
                    });
                }));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        EXPECT_EQ(joined(mapped(found[i].candidates, [&](Gene gene) { return names[gene]; }), ","),
                  rows[i].size() > 3 ? rows[i][3] : "");
        const auto p = split(rows[i][1], ",");
        for (std::size_t m = 0; m < p.size(); ++m) {
            EXPECT_NEAR(found[i].raw_p[m] / std::stod(std::string(p[m])), 1, 1e-9);
        }
    }
}

TEST(MutexMethod, SelectsAsTheOriginalDoesFromItsScores) {
    REQUIRE_REFERENCE_DATA();
    const auto ranked = original_rows("gbm_fdr/ranked-groups.txt");
    const auto q =
        q_values(column(ranked, 0), {20, column(original_rows("gbm_fdr/null_scores.tsv"), 1)},
                 QValues::published);
    EXPECT_THAT(q, ::testing::Pointwise(::testing::DoubleNear(1e-12), column(ranked, 1)));
    const auto guide = cutoff_guide(q);
    EXPECT_EQ(mapped(guide, [](const Cutoff& one) { return static_cast<double>(one.groups); }),
              column(original_rows("gbm_fdr/fdr-guide.txt"), 1));
    EXPECT_EQ(best_cutoff(guide).fdr, 0.1);
    EXPECT_EQ(best_cutoff(guide).groups, 9);
    EXPECT_EQ(best_cutoff(cutoff_guide(std::array{0.495})).groups, 0);
}

TEST(MutexMethod, KeepsFalseDiscoveriesToTheNominalRate) {
    const auto measured = measure_false_discoveries(0.1, 20, 500, QValues::cautious);
    EXPECT_LE(measured.rate, 0.1);
    EXPECT_GT(measured.power, 0.99);
}

class Mutex : public ::testing::Test {
protected:
    Finished run(const fs::path& matrix, const Arguments& options = {}) const {
        return run_tutti(Arguments{"mutex", "--alterations", matrix, "--permutations", "1000",
                                   "--json", "-o", scratch / "out"} +
                         options);
    }
    Finished run_on(const std::string& matrix, const Arguments& options = {}) const {
        return run(scratch.write("matrix.tsv", matrix), options);
    }
    Record members_by_network() const {
        Record members;
        for (const auto& row : records(scratch / "out/networks.tsv")) {
            members[row.at("network")] = row.at("drivers");
        }
        return members;
    }

    Scratch scratch;
    fs::path cohort = example("discovery/alterations.tsv");
    Arguments networks{"--network", example("discovery/curated.sif"),
                       example("discovery/read.jsonl")};
};

TEST_F(Mutex, FindsTheOriginalsStrongGroups) {
    REQUIRE_REFERENCE_DATA();
    const auto found = run(reference("mutex/tcga_gbm.tsv.gz"),
                           {"--network", reference("mutex/network_pc_spike.sif.gz")})
                           .json();
    EXPECT_EQ(found["genes"], 141);
    ASSERT_EQ(found["groups"].size(), 92);
    std::map<std::string, nlohmann::json> by_seed;
    for (const auto& group : found["groups"]) by_seed[group["members"][0]] = group;
    const auto original = original_rows("gbm_r1000_a.txt");
    for (const auto& row : original) ASSERT_TRUE(by_seed.contains(row[1]));
    for (std::size_t i = 0; i < 9; ++i) {
        const auto& ours = by_seed[original[i][1]];
        const double score = std::stod(original[i][0]);
        EXPECT_THAT(ours["members"].get<Names>(), ::testing::UnorderedElementsAreArray(
                                                      original[i].begin() + 1, original[i].end()));
        EXPECT_NEAR(ours["score"].get<double>(), score, i < 5 ? score * 1e-9 : 0.005);
    }
}

TEST_F(Mutex, FindsThePlantedGenesOfThePublishedSimulation) {
    REQUIRE_REFERENCE_DATA();
    const auto found = run(reference("mutex/sim_small.tsv.gz"),
                           {"--network", reference("mutex/sim_network.sif.gz")})
                           .json();
    EXPECT_EQ(found["groups"].size(), 126);
    const auto drivers = members_by_network().at("given");
    EXPECT_GE(std::ranges::count(drivers, 'T'), 23);
    EXPECT_LE(std::ranges::count(drivers, 'F'), 1);
}

TEST_F(Mutex, ListsWhatOnlyReadingFindsWithItsSentences) {
    // Among 200 other genes the pair is lost in chance, unless an edge singles it out.
    std::mt19937 random(1);
    std::string matrix = "gene";
    for (int sample = 0; sample < 60; ++sample) matrix += "\tS" + std::to_string(sample);
    for (int gene = 0; gene < 202; ++gene) {
        matrix += "\n" + (gene < 2 ? Names{"KRAS", "EGFR"}[gene] : "G" + std::to_string(gene));
        for (int sample = 0; sample < 60; ++sample) {
            matrix += (gene < 2 ? sample / 13 == gene : random() % 4 == 0) ? "\t1" : "\t0";
        }
    }
    const auto found =
        run_on(matrix, networks + Arguments{"--compare", "--max-group-size", "2"}).json();
    EXPECT_EQ(found["read_drivers"].get<Names>(), (Names{"EGFR", "KRAS"}));
    const auto rows = records(scratch / "out/read_drivers.tsv");
    ASSERT_EQ(rows.size(), 4);
    EXPECT_EQ(rows[0].at("source"), "EGFR");
    EXPECT_EQ(rows[0].at("sentence"), "Illustrative: EGFR activates KRAS.");
}

TEST_F(Mutex, ComparesNetworksAndFiltersReadEdges) {
    run(cohort, networks + Arguments{"--compare"}).json();
    EXPECT_THAT(members_by_network().at("curated and read"),
                HasSubstr("EGFR, KRAS, MDM2, NF1, TP53"));
    EXPECT_EQ(members_by_network().at("curated"), "MDM2, TP53");
    EXPECT_THAT(file_at(scratch / "out/merged_network.sif").bytes,
                HasSubstr("NF1\tis-upstream-of\tKRAS\n"));
    for (const auto& filter : {Arguments{"--min-evidence", "2"}, {"--min-belief", "0.8"}}) {
        run(cohort, networks + filter).json();
        EXPECT_EQ(members_by_network().at("given"), "EGFR, KRAS, MDM2, TP53");
    }
}

TEST_F(Mutex, ShufflingWithinTissuesExplainsAwayTheirDifference) {
    std::string header;
    std::string a = "\nA";
    std::string b = "\nB";
    std::string tissues = "Sample,Tissue\n";
    for (int sample = 0; sample < 60; ++sample) {
        header += "\tS" + std::to_string(sample);
        a += sample % 2 == 0 && sample < 50 ? "\t1" : "\t0";
        b += sample % 2 == 1 && sample > 10 ? "\t3" : "\t0";
        tissues += "S" + std::to_string(sample) + (sample % 2 == 0 ? ",lung\n" : ",skin\n");
    }
    EXPECT_LT(run_on(header + a + b).json()["groups"][0]["score"], 1e-8);
    EXPECT_EQ(run_on(header + a + b, {"--tissues", scratch.write("t.csv", tissues)})
                  .json()["groups"][0]["score"],
              1);
    EXPECT_THAT(
        run_on(header + a + b, {"--tissues", scratch.write("t.csv", "S0,lung\nS1x,skin\n")}).err,
        AllOf(HasSubstr("no row for the sample 'S1'"), HasSubstr("'S1x' in row 2")));
}

TEST_F(Mutex, TakesTablesAsPeopleSaveThem) {
    const auto clean = run_on("\ta\tb\tc\td\nA\t1\t2\t0\t0\nB\t0\t0\t3\t0\n").json()["groups"];
    ASSERT_EQ(clean.size(), 2);
    for (const auto* matrix :
         {"My cohort;;;;\r\n\r\nGene;a;b;c;d\r\nB;0;0;3,0;0\r\n;;;;\r\nA; 1;2;0;0;\r\n",
          "\"a\",\"b\",\"c\",\"d\"\n\"A\",1,2,0,0\n\"B\",0,0,3,0\nA,1,2,0,0\n",
          "\ta\tb\tc\td\nA\t1\t2\t0\t0\nB\t0\t0\t3\t0\nNEVER\t0\t0\t0\t0\nWHOLE\t1\t1\t1\t1\n"}) {
        EXPECT_EQ(run_on(matrix).json()["groups"], clean) << matrix;
    }
}

TEST_F(Mutex, NamesTheRowOfAFault) {
    for (const auto& [rows, message] : Record{{"a\t0\t1\n", "'a' is also in row 2"},
                                              {"B\t0\t-1\n", "'-1' is no code"},
                                              {"B\t\t1\n", "'' is no code"},
                                              {"B\t0\n", "has 1 value, but the header names 2"},
                                              {"B\t0\t1\t1\n", "has 3 values"}}) {
        const auto refused = run_on("gene\tx\ty\nA\t1\t0\n" + rows);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr("row 3"), HasSubstr(message)));
    }
    EXPECT_THAT(run_on("gene\tx\tx\nA\t1\t0\nB\t0\t1\n").err, HasSubstr("'x' is named twice"));
    EXPECT_THAT(run_on("gene\tx\ty\nA\t1\t0\nB\t0\t1\n", networks).err,
                HasSubstr("no directed edge"));
}

TEST_F(Mutex, FiltersGenes) {
    const auto list = scratch.write("genes.txt", "Symbol\nmyc\nRB1\nTP53\n");
    EXPECT_EQ(run(cohort, {"--genes", list}).json()["genes"], 3);
    EXPECT_THAT(run(cohort, {"--gene-limit", "3"}).json().dump(),
                AllOf(HasSubstr("TP53"), ::testing::Not(HasSubstr("MYC"))));
    EXPECT_THAT(run(cohort, {"--gene-limit", "2", "--gene-ranking", list}).json().dump(),
                AllOf(HasSubstr("MYC"), ::testing::Not(HasSubstr("TP53"))));
}

TEST_F(Mutex, IsTheSameOnAnyLayout) {
    expect_same_on_any_layout(Arguments{"mutex", "--alterations", cohort, "--compare",
                                        "--random-runs", "8", "-o", scratch / "out"} +
                                  networks,
                              scratch / "out");
}

}  // namespace
}  // namespace tutti::testing
