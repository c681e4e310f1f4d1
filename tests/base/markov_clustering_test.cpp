#include "base/graph/markov_clustering.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "features/extend/method/edge_groups.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

constexpr std::size_t nodes = 16;
using Matrix = std::array<std::array<double, nodes>, nodes>;

Matrix inflated(Matrix flow, double power) {
    for (auto& row : flow) {
        for (auto& share : row) share = std::pow(share, power);
        const double total = std::accumulate(row.begin(), row.end(), 0.0);
        for (auto& share : row) share /= total;
    }
    return flow;
}

Matrix squared(const Matrix& flow) {
    Matrix square{};
    for (std::size_t i = 0; i < nodes; ++i) {
        for (std::size_t j = 0; j < nodes; ++j) {
            for (std::size_t k = 0; k < nodes; ++k) square[i][j] += flow[i][k] * flow[k][j];
        }
    }
    return square;
}

/// Van Dongen's process on a dense matrix, with no pruning. Nodes that end in one place cluster.
std::vector<Cluster> plain_clusters(const std::vector<Arc>& arcs, double inflation) {
    Matrix flow{};
    for (std::size_t node = 0; node < nodes; ++node) flow[node][node] = 1;
    for (const auto [from, to] : arcs) flow[from][to] = flow[to][from] = 1;
    flow = inflated(flow, 1);
    for (int round = 0; round < 25; ++round) flow = inflated(squared(flow), inflation);
    std::vector<Cluster> clusters(nodes);
    for (std::size_t node = 0; node < nodes; ++node) {
        const auto end =
            std::ranges::find_if(flow[node], [](double share) { return share > 0.01; }) -
            flow[node].begin();
        clusters.at(end).push_back(node);
    }
    std::erase(clusters, Cluster{});
    return clusters;
}

TEST(MarkovClustering, AgreesWithTheDenseProcessOnRandomGraphs) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 10; ++trial) {
        std::vector<Arc> arcs;
        for (std::size_t node = 1; node < nodes; ++node) {
            arcs.push_back({node, random() % node});
            if (node % 3 == 0) arcs.push_back({random() % node, node});
        }
        for (const double inflation : {1.8, 2.5, 4.0}) {
            auto found = markov_clusters(arcs, inflation);
            EXPECT_TRUE(std::ranges::is_sorted(found, std::greater{}, &Cluster::size));
            for (auto& cluster : found) std::ranges::sort(cluster);
            EXPECT_THAT(found,
                        ::testing::UnorderedElementsAreArray(plain_clusters(arcs, inflation)))
                << "trial " << trial << " at " << inflation;
        }
    }
}

TEST(MarkovClustering, GivesAnEdgeBetweenClustersToTheEarlierOne) {
    const std::vector<Cluster> clusters{{0, 1, 2}, {3, 4}, {5}};
    const auto edge = [](std::size_t from, std::size_t to) {
        return Edge{ElementId(to), Sign::positive, ElementId(from)};
    };
    const std::vector edges{edge(3, 0), edge(4, 3), edge(1, 4), edge(4, 5)};
    const std::vector<Extension> expected{{edges[0], edges[2]}, {edges[1], edges[3]}};
    EXPECT_TRUE(group_edges(clusters, edges) == expected);
}

}  // namespace
}  // namespace tutti::testing
