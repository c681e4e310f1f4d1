#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::HasSubstr;

TEST(PublishedTables, ScreensKeepTheirGenes) {
    const std::string command = "codependency --json -o out --screens ";
    EXPECT_EQ(
        FaultCase("depmap-corner").run(command + "screen.csv --statements net.sif").json()["pairs"],
        6);
    EXPECT_EQ(FaultCase("screen-gene-names")
                  .run(command + "old.csv new.csv --statements network.sif")
                  .json()["pairs"],
              3);
}

TEST(PublishedTables, GenesMayRunDownTheSide) {
    const FaultCase fault("matrix-orientation");
    const auto screen = fault.text_of("screen.csv");
    fault.write("blank.csv", screen.substr(screen.find(',')));
    for (const std::string name : {"screen.csv", "blank.csv"}) {
        const auto json =
            fault.run("codependency --json -o out --statements network.sif --screens " + name)
                .json();
        EXPECT_EQ(json["pairs"], 3) << name;
        EXPECT_EQ(json["pairs_with_prior"], 1) << name;
    }
}

TEST(PublishedTables, ARenamedGeneIsKnownByItsId) {
    const FaultCase fault("depmap-renamed-genes");
    const auto json = fault
                          .run(
                              "codependency --json -o out --screens crispr.csv rnai.csv "
                              "--statements net.sif --resources res")
                          .json();
    EXPECT_EQ(json["pairs"], 3);
    EXPECT_EQ(json["pairs_with_prior"], 1);
}

TEST(PublishedTables, ADateIsNoAlteredGene) {
    const FaultCase fault("gene-dates");
    fault.write("altered.tsv", "gene\ta\tb\tc\n2-Sep\t1\t0\t0\nTP53\t0\t1\t0\n");
    EXPECT_THAT(fault.run("mutex --alterations altered.tsv -o out").err, HasSubstr("is a date"));
}

TEST(PublishedTables, ALimitOnMemoryCausesNoHang) {
    const FaultCase fault("blas-hang");
    const auto run =
        run_command({"sh", "-c", "ulimit -v 250000; exec timeout -s KILL 60 \"$@\"", "sh",
                     program_path(), "codependency", "--screens", fault / "screen.csv",
                     "--statements", fault / "net.sif", "--threads", "1", "-o", fault / "out"});
    EXPECT_THAT(run.out + run.err,
                ::testing::AnyOf(HasSubstr("pairs of genes"), HasSubstr("memory")));
}

TEST(PublishedTables, SamplesAndGatesAreNoGenes) {
    EXPECT_THAT(FaultCase("cbioportal-sample-matrix")
                    .run("mutex --alterations sample_matrix.txt -o out")
                    .err,
                HasSubstr("rows are samples"));
    EXPECT_THAT(FaultCase("sif-and-gates").run("assemble network.sif -o out").err,
                HasSubstr("AND gate"));
}

TEST(PublishedTables, SifIsKnownByItsRelations) {
    EXPECT_EQ(
        FaultCase("sif-relation-words").run("assemble network.sif --json -o out").json()["unique"],
        2);
    EXPECT_EQ(FaultCase("sif-regulatory-pathway")
                  .run("assemble pc-hgnc.txt --json -o out")
                  .json()["unique"],
              1);
}

}  // namespace
}  // namespace tutti::testing
