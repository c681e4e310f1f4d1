#include <set>

#include "base/core/collections.hpp"
#include "base/graph/return_paths.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

TEST(MarkovClustering, SplitsTwoCliquesAtTheirBridge) {
    const std::vector<Arc> arcs{{7, 8}, {8, 9}, {9, 7}, {9, 0}, {0, 1}, {0, 2},
                                {0, 3}, {1, 2}, {1, 3}, {2, 3}, {5, 5}};
    EXPECT_THAT(markov_clusters(arcs, 2),
                ElementsAre(UnorderedElementsAre(0, 1, 2, 3), UnorderedElementsAre(7, 8, 9)));
}

class Numbering {
public:
    std::size_t operator()(const std::string& name) {
        return numbers_.try_emplace(name, numbers_.size()).first->second;
    }

private:
    std::map<std::string, std::size_t> numbers_;
};

void expect_published_clusters_and_groups(const std::string& events, const std::string& inflation) {
    const auto stem = reference("extension/expected/clusters/" + events).string();
    Numbering number;
    std::vector<Arc> arcs;
    for (auto& row : records(stem + ".graph.tsv")) {
        arcs.push_back({number(row["source"]), number(row["target"])});
    }
    auto clusters = markov_clusters(arcs, std::stod(inflation));
    for (auto& cluster : clusters) sort_unique(cluster);

    std::vector<Cluster> expected;
    for (auto& row : records(stem + ".I" + inflation + ".clusters.tsv")) {
        expected.resize(std::stoul(row["cluster"]));
        expected.back().push_back(number(row["node"]));
    }
    for (auto& cluster : expected) sort_unique(cluster);
    ASSERT_EQ(clusters, expected);

    std::vector<Edge> edges;
    std::vector<Extension> groups;
    for (auto& row : records(stem + ".I" + inflation + ".groups.tsv")) {
        edges.push_back({ElementId(number(row["regulated"])),
                         row["sign"] == "+" ? Sign::positive : Sign::negative,
                         ElementId(number(row["regulator"]))});
        groups.resize(std::stoul(row["group"]));
        groups.back().push_back(edges.back());
    }
    for (auto& group : groups) sort_unique(group);
    EXPECT_TRUE(group_edges(clusters, edges) == groups);
}

TEST(MarkovClustering, GivesThePublishedProgramsClustersAndGroups) {
    REQUIRE_REFERENCE_DATA();
    auto rows = records(reference("extension/expected/clusters/summary.tsv"));
    ASSERT_EQ(rows.size(), 11);
    for (auto& row : rows) {
        SCOPED_TRACE(row["events"] + " " + row["inflation"]);
        std::ranges::replace(row["events"], '/', '_');
        expect_published_clusters_and_groups(row["events"], row["inflation"]);
    }
}

TEST(ReturnPaths, LeaveTheBaselineAndComeBack) {
    using Arcs = std::vector<Arc>;
    constexpr std::size_t baseline = 3;
    EXPECT_TRUE(has_return_path(Arcs{{0, 1}}, baseline));
    EXPECT_TRUE(has_return_path(Arcs{{0, 5}, {5, 6}, {6, 0}}, baseline));
    EXPECT_FALSE(has_return_path(Arcs{{0, 5}, {6, 5}, {6, 1}}, baseline));
    EXPECT_TRUE(share_return_path(Arcs{{5, 6}}, Arcs{{0, 5}, {6, 1}}, baseline));
    EXPECT_FALSE(share_return_path(Arcs{{0, 1}}, Arcs{{1, 2}}, baseline)) << "those are two paths";
    EXPECT_FALSE(share_return_path(Arcs{{0, 5}, {5, 1}}, Arcs{{5, 6}}, baseline));
}

}  // namespace
}  // namespace tutti::testing
