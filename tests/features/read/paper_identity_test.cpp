#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/fault.hpp"

namespace tutti::testing {
namespace {

TEST(PaperIdentity, EachPaperCountsOnce) {
    const std::vector<std::tuple<std::string, int, int>> cases{
        {"europepmc-articles", 3, 3},  {"pmc-cloud-folder", 1, 1},  {"pubmed-book", 2, 2},
        {"pubmed-book-2", 2, 2},       {"pubmed-updates", 2, 2},    {"pubmed-updates-2", 1, 1},
        {"medline-text", 2, 2},        {"retracted-paper", 0, 0},   {"biorxiv-meca", 1, 1},
        {"heading-skips-paper", 4, 9}, {"jats-bold-methods", 1, 0}, {"split-words", 1, 2},
        {"paper-count", 1, 1}};
    for (const auto& [name, papers, statements] : cases) {
        const auto json = FaultCase(name).run("read . -o out --json").json();
        EXPECT_EQ(json["documents"], papers) << name;
        EXPECT_EQ(json["statements"], statements) << name;
    }
}

}  // namespace
}  // namespace tutti::testing
