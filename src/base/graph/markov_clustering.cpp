#include "base/graph/markov_clustering.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

/// Flow below this share of a column's largest is dropped, which keeps large graphs sparse.
constexpr double negligible = 1e-6;
/// And so is all but a column's largest flows, much as the mcl program does.
constexpr std::size_t most_flows = 500;
constexpr double converged = 1e-7;
/// Flow below this does not join two nodes in the end.
constexpr double residue = 1e-4;
/// Flow settles within a few dozen rounds unless the inflation is close to 1.
constexpr int max_rounds = 1000;

struct Flow {
    std::size_t to;
    double share;
};

/// Column j says where a random walk from node j goes.
using Column = std::vector<Flow>;
using Matrix = std::vector<Column>;

Matrix random_walk(std::size_t nodes, std::span<const Arc> links) {
    auto neighbours = mapped(indices(nodes), [](std::size_t self) { return Cluster{self}; });
    for (const auto [from, to] : links) {
        neighbours[from].push_back(to);
        neighbours[to].push_back(from);
    }
    for (auto& around : neighbours) sort_unique(around);
    return mapped(neighbours, [](const Cluster& around) {
        const double share = 1 / static_cast<double>(around.size());
        return mapped(around, [&](std::size_t to) { return Flow{to, share}; });
    });
}

/// One round of expansion and inflation, column by column, so that the unpruned square of the
/// matrix never exists whole.
class Iteration {
public:
    Iteration(std::size_t nodes, double inflation)
        : inflation_(inflation), cut_(std::pow(negligible, 1 / inflation)), dense_(nodes) {}

    Column next_column(const Matrix& matrix, const Column& column) {
        Column next;
        for (const auto [via, first_share] : column) {
            for (const auto [to, second_share] : matrix[via]) {
                if (dense_[to] == 0) next.push_back({to, 0});
                dense_[to] += first_share * second_share;
            }
        }
        for (auto& flow : next) flow.share = std::exchange(dense_[flow.to], 0);

        const double largest = std::ranges::max(next, {}, &Flow::share).share;
        std::erase_if(next, [&](const Flow& flow) { return flow.share < cut_ * largest; });
        if (next.size() > most_flows) {
            std::ranges::nth_element(
                next, next.begin() + most_flows, std::greater{},
                [](const Flow& flow) { return std::pair(flow.share, flow.to); });
            next.resize(most_flows);
        }
        double total = 0;
        for (auto& flow : next) total += flow.share = std::pow(flow.share / largest, inflation_);
        for (auto& flow : next) flow.share /= total;
        std::ranges::sort(next, {}, &Flow::to);
        next.shrink_to_fit();
        return next;
    }

private:
    double inflation_;
    double cut_;  ///< `negligible`, before inflation
    std::vector<double> dense_;
};

bool same_flow(const Column& before, const Column& after) {
    return std::ranges::equal(before, after, [](const Flow& a, const Flow& b) {
        return a.to == b.to && std::abs(a.share - b.share) < converged;
    });
}

std::vector<Cluster> components(const Matrix& matrix) {
    auto leader = indices(matrix.size());
    const auto leader_of = [&](std::size_t node) {
        while (leader[node] != node) node = leader[node] = leader[leader[node]];
        return node;
    };
    for (std::size_t node = 0; node < matrix.size(); ++node) {
        for (const auto [to, share] : matrix[node]) {
            if (share < residue) continue;
            const auto [first, second] = std::minmax({leader_of(node), leader_of(to)});
            leader[second] = first;
        }
    }
    std::vector<Cluster> clusters(matrix.size());
    for (std::size_t node = 0; node < matrix.size(); ++node) {
        clusters[leader_of(node)].push_back(node);
    }
    std::erase_if(clusters, [](const Cluster& cluster) { return cluster.empty(); });
    std::ranges::stable_sort(clusters, std::greater{}, &Cluster::size);
    return clusters;
}

}  // namespace

std::vector<Cluster> markov_clusters(std::span<const Arc> arcs, double inflation) {
    std::vector<std::size_t> nodes;
    std::map<std::size_t, std::size_t> numbers;
    const auto number_of = [&](std::size_t node) {
        const auto [entry, is_new] = numbers.try_emplace(node, nodes.size());
        if (is_new) nodes.push_back(node);
        return entry->second;
    };
    std::vector<Arc> links;
    for (const auto [from, to] : arcs) {
        if (from != to) links.push_back({number_of(from), number_of(to)});
    }

    auto matrix = random_walk(nodes.size(), links);
    Iteration iteration(nodes.size(), inflation);
    for (int round = 0; round < max_rounds; ++round) {
        auto next = mapped(
            matrix, [&](const Column& column) { return iteration.next_column(matrix, column); });
        const bool settled = std::ranges::equal(matrix, next, same_flow);
        matrix = std::move(next);
        if (settled) break;
    }

    auto clusters = components(matrix);
    for (auto& cluster : clusters) {
        for (auto& member : cluster) member = nodes[member];
    }
    return clusters;
}

}  // namespace tutti
