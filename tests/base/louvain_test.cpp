#include "base/graph/louvain.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/core/random.hpp"

namespace tutti {
namespace {

using Links = std::vector<WeightedLink>;

double modularity_of(const Links& links, const std::vector<std::size_t>& community) {
    double total = 0;
    double inside = 0;
    std::vector<double> strengths(community.size());
    for (const auto& [first, second, weight] : links) {
        total += weight;
        inside += community[first] == community[second] ? weight : 0;
        strengths.at(community[first]) += weight;
        strengths.at(community[second]) += weight;
    }
    double modularity = inside / total;
    for (const double strength : strengths) modularity -= strength * strength / (4 * total * total);
    return modularity;
}

/// Over all ways to place the nodes from `node` on, when `used` communities have members.
double highest_modularity(const Links& links, std::vector<std::size_t>& community, std::size_t node,
                          std::size_t used) {
    if (node == community.size()) return modularity_of(links, community);
    double highest = -1;
    for (std::size_t one = 0; one <= used; ++one) {
        community[node] = one;
        highest = std::max(highest,
                           highest_modularity(links, community, node + 1, std::max(used, one + 1)));
    }
    return highest;
}

TEST(Louvain, FindsTheBestPartitionOfTinyGraphsWithLoopsAndRepeatedLinks) {
    for (Seed seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        RandomStream random({seed}, RandomStream::Use::coin, 0, 0);
        std::vector<std::size_t> community(2 + random.below(7));
        const auto nodes = community.size();
        Links links(1 + random.below(2 * nodes));
        for (auto& link : links) {
            link = {random.below(nodes), random.below(nodes), 1.0 + random.below(4)};
        }

        const auto found = louvain(nodes, links, seed);
        EXPECT_NEAR(found.modularity, modularity_of(links, found.community), 1e-12);
        EXPECT_NEAR(found.modularity, highest_modularity(links, community, 0, 0), 1e-12);
        EXPECT_EQ(found.community, louvain(nodes, links, seed).community);
    }
}

TEST(Louvain, FindsEachCliqueOfARing) {
    constexpr std::size_t clique = 8;
    constexpr std::size_t nodes = 20 * clique;
    Links links;
    std::vector<std::size_t> expected;
    for (std::size_t node = 0; node < nodes; ++node) {
        expected.push_back(node / clique);
        if (node % clique == 0) links.push_back({node, (node + nodes - 1) % nodes, 1});
        for (auto other = node / clique * clique; other < node; ++other) {
            links.push_back({node, other, 1});
        }
    }
    EXPECT_EQ(louvain(nodes, links, 1).community, expected);
}

TEST(Louvain, LeavesNodesApartWithoutAnyWeight) {
    const auto found = louvain(3, Links{{0, 1, 0}}, 1);
    EXPECT_EQ(found.community, (std::vector<std::size_t>{0, 1, 2}));
    EXPECT_EQ(found.modularity, 0);
}

}  // namespace
}  // namespace tutti
