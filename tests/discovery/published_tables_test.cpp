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
