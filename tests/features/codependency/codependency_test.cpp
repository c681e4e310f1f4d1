#include <cmath>
#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "base/statistics/tails.hpp"
#include "features/codependency/screen_file.hpp"
#include "features/mutex/alteration_file.hpp"
#include "support/cancer_data.hpp"
#include "support/layouts.hpp"

namespace tutti::testing {
namespace {

using namespace discovery;

Codependency tested(const std::vector<GeneScreen>& screens,
                    const CodependencySettings& options = {}, const GeneNetwork& network = {}) {
    Workers workers(Workers::ThisRankOnly{2});
    return find_codependencies(workers, screens, network, {}, options);
}

TEST(CodependencyMethod, MeetsTheStoredPairs) {
    REQUIRE_REFERENCE_DATA();
    std::vector<std::string> warnings;
    SymbolsById symbols;
    const auto found =
        tested({read_gene_screen(file_at(reference("assembly/depmap/crispr_50x100.csv")), symbols,
                                 warnings),
                read_gene_screen(file_at(reference("assembly/depmap/rnai_50x100.csv")), symbols,
                                 warnings)});
    std::map<std::pair<std::string, std::string>, GenePair> pairs;
    for (const auto& pair : found.pairs) pairs[{found.genes[pair.a], found.genes[pair.b]}] = pair;
    const Scratch scratch;
    const auto rows = records(scratch.write(
        "pairs.tsv", unpack(file_at(reference("assembly/expected/depmap_pairs.tsv.gz")))[0].bytes));
    ASSERT_EQ(pairs.size(), rows.size());
    for (const auto& row : rows) {
        const auto& pair = pairs.at(std::minmax(row.at("a"), row.at("b")));
        const std::map<std::string, double> ours{{"n_crispr", pair.screens[0].lines},
                                                 {"r_crispr", pair.screens[0].r},
                                                 {"n_rnai", pair.screens[1].lines},
                                                 {"r_rnai", pair.screens[1].r},
                                                 {"z", pair.z},
                                                 {"ln_p", ln_p_of_z(pair.z)}};
        for (const auto& [name, value] : ours) {
            ASSERT_NEAR(value, std::stod(row.at(name)), 1e-5)
                << name << ' ' << row.at("a") << ' ' << row.at("b");
        }
    }
}

double plain_z(const GeneScreen& screen, std::size_t a, std::size_t b) {
    std::array<double, 6> sums{};
    auto& [n, sx, sy, sxx, syy, sxy] = sums;
    for (std::size_t line = 0; line < screen.lines; ++line) {
        const double x = screen.effects[a * screen.lines + line];
        const double y = screen.effects[b * screen.lines + line];
        if (!std::isnan(x + y)) {
            sums = {n + 1, sx + x, sy + y, sxx + x * x, syy + y * y, sxy + x * y};
        }
    }
    const double r = (n * sxy - sx * sy) / std::sqrt((n * sxx - sx * sx) * (n * syy - sy * sy));
    return std::copysign(z_of_ln_p(ln_p_of_correlation(r, static_cast<std::size_t>(n))), r);
}

/// The highest rank whose p-value is within its share of 0.05.
std::size_t plain_hochberg(std::vector<double> strengths) {
    std::ranges::sort(strengths, std::greater{});
    auto rank = strengths.size();
    while (rank > 0 &&
           std::exp(ln_p_of_z(strengths[rank - 1])) * static_cast<double>(strengths.size()) >
               0.05 * static_cast<double>(rank)) {
        --rank;
    }
    return rank;
}

TEST(CodependencyMethod, TilesAgreeWithPlainSums) {
    std::mt19937 random(2);
    const std::vector screens{generated_screen(random, 530, 40, 0.02),
                              generated_screen(random, 515, 30, 0.2)};
    GeneNetwork network{screens[1].genes};
    std::vector<double> all;
    std::vector<double> stated;
    for (Gene a = 0; a < 515; ++a) {
        for (Gene b = std::max(a + 1, 3U); b < 515; ++b) {
            all.push_back(std::abs(plain_z(screens[0], a, b) + plain_z(screens[1], a, b)) /
                          std::sqrt(2));
            if (b != a + 3) continue;
            network.edges.push_back({.source = b, .target = a, .has_own_statement = true});
            stated.push_back(all.back());
        }
    }
    const auto found = tested(screens, {.max_pairs = 300, .excluded = {"g0", "G1", "G2"}}, network);
    EXPECT_EQ(found.excluded, 3);
    EXPECT_EQ(found.tests, all.size());
    EXPECT_EQ(found.stated_tests, stated.size());
    EXPECT_EQ(found.corrections[1].among_all.count, plain_hochberg(all));
    EXPECT_EQ(found.corrections[1].with_prior.count, plain_hochberg(stated));
    EXPECT_GT(found.corrections[1].only_with_prior, 0);
    EXPECT_EQ(found.corrections[1].only_with_prior,
              std::ranges::count_if(found.pairs, [](const GenePair& pair) {
                  return pair.significant_with_prior[1] && !pair.significant[1];
              }));
    EXPECT_EQ(found.bins[3].pairs,
              std::ranges::count_if(all, [](double z) { return z >= 1.5 && z < 2; }));
    std::ranges::sort(all, std::greater{});
    for (std::size_t i = 0; i < 300; ++i) ASSERT_NEAR(std::abs(found.pairs[i].z), all[i], 1e-6);
}

class Codependent : public ::testing::Test {
protected:
    Arguments command(const std::string& screen,
                      const std::string& sif = "A\tinteracts-with\tB\n") const {
        return {"codependency",
                "--screens",
                scratch.write("screen.csv", screen),
                "--statements",
                scratch.write("net.sif", sif),
                "--json",
                "-o",
                scratch / "out"};
    }
    std::string pairs_from(const std::string& screen) const {
        run_tutti(command(screen)).json();
        return file_at(scratch / "out/pairs.tsv").bytes;
    }

    Scratch scratch;
    std::string clean = ",A (1),B (2),C (3)\nx,1,2,0.5\ny,2,4.5,\nz,3,5,0.25\nw,4,9,1\n";
};

TEST_F(Codependent, TakesTablesAsTheyArePublishedOrSaved) {
    const auto expected = pairs_from(clean);
    EXPECT_THAT(expected, HasSubstr("A\tB\t4\t0.957924\t"));
    for (const auto* screen :
         {"\"\",\"x\",\"y\",\"z\",\"w\"\n\"C (3)\",0.5,NA,0.25,1\n\"A "
          "(1)\",1,2,3,4\n\"B (2)\",2,4.5,5,9\n",
          "Effects\r\nline;A;B;C;A;FLAT\r\nx;1;2;0,5;7;0,1\r\n\r\ny;2;4,5;nan;"
          "1;0,1\r\nz;3;5;0,25;0;\r\nw;4;9;1;2;0,1\r\n",
          ",,A,B,C\n,x,1,2,0.5\n,y,2,4.5,\n,z,3,5,0.25\n,w,4,9,1\n,Total,10,20.5,1.75\n"}) {
        EXPECT_EQ(pairs_from(screen), expected);
    }
    const auto run = run_tutti(command("gene,x,y,z\nA,1,2,4\nB,3,1,2\nA,0,1,0\nFLAT,2,2,2\n"));
    EXPECT_THAT(run.err, AllOf(HasSubstr("row 4: 'A' repeats"),
                               HasSubstr("row 5: 'FLAT' has the same effect")));
}

TEST_F(Codependent, PassesOverPairsThatCannotBeTested) {
    const auto found =
        run_tutti(command(",A,B,C\nu,1,,0.1\nv,2,,0.1\nw,4,1,0.1\nx,,2,3\ny,,5,2\n")).json();
    EXPECT_EQ(found["pairs"], 1);
    EXPECT_EQ(found["untestable"], 2);
}

TEST_F(Codependent, NamesTheRowOfAFault) {
    for (const auto& [row, message] : Record{{"v,1,high,2\n", "'high' is no number"},
                                             {"v,1,2\n", "has 2 values"},
                                             {"x,1,2,3\n", "'x' is there twice"}}) {
        const auto refused = run_tutti(command(clean + row));
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr("row 6"), HasSubstr(message)));
    }
}

TEST_F(Codependent, ExplainsByEdgesFamiliesAndParents) {
    REQUIRE_REFERENCE_DATA();
    std::mt19937 random(1);
    auto screen = generated_screen(random, 6, 10, 0);
    screen.genes = {"MAPK1", "MAPK3", "MAP2K1", "TP53", "MDM2", "DUSP6"};
    const auto read = scratch.write(
        "read.jsonl",
        R"({"type":"Inhibition","subj":{"name":"MDM2"},"obj":{"name":"TP53"},"evidence":[{"source_api":"reach"}]})");
    const auto found =
        run_tutti(command(screen_text(screen), "MEK\tphosphorylates\tERK\nDUSP6\tinhibits\tERK\n") +
                  Arguments{"--statements", read, "--resources", reference("assembly")})
            .json();
    EXPECT_EQ(found["pairs_with_prior"], 1);
    Record explained;
    for (const auto& row : records(scratch / "out/pairs.tsv")) {
        if (!row.at("explanations").empty()) {
            explained[row.at("a") + " " + row.at("b")] = row.at("explanations");
        }
    }
    EXPECT_EQ(explained, (Record{{"MAPK1 MAPK3", "family"},
                                 {"MDM2 TP53", "direct"},
                                 {"MAP2K1 MAPK1", "parent link"},
                                 {"MAP2K1 MAPK3", "parent link"},
                                 {"DUSP6 MAPK1", "parent link"},
                                 {"DUSP6 MAPK3", "parent link"}}));
    std::map<std::string, int> sums;
    for (const auto& row : records(scratch / "out/explained.tsv")) {
        for (const auto* name : {"pairs", "explained", "by_databases"}) {
            sums[name] += std::stoi(row.at(name));
        }
    }
    EXPECT_EQ(sums,
              (std::map<std::string, int>{{"pairs", 15}, {"explained", 6}, {"by_databases", 5}}));
}

TEST_F(Codependent, IsTheSameOnAnyLayoutAndWithAnyKernel) {
    std::mt19937 random(1);
    const auto arguments =
        command(screen_text(generated_screen(random, 620, 70, 0.1)), "G1\tinteracts-with\tG9\n") +
        Arguments{"--max-pairs", "999"};
    expect_same_on_any_layout(arguments, scratch / "out");
    const auto expected = contents_of(scratch / "out");
    // OpenBLAS then adds in another order, and without fused multiply-adds.
    run_command(Arguments{"env", "OPENBLAS_CORETYPE=Nehalem", program_path()} + arguments).json();
    EXPECT_TRUE(contents_of(scratch / "out") == expected);
}

}  // namespace
}  // namespace tutti::testing
