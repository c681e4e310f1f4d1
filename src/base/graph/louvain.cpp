#include "base/graph/louvain.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "base/core/collections.hpp"
#include "base/core/random.hpp"

namespace tutti {
namespace {

/// Gains in modularity below this may be rounding errors.
constexpr double least_gain = 1e-12;

/// A community for each node, numbered below the number of nodes.
using Communities = std::vector<std::size_t>;

/// Weights are scaled so that the strengths sum to 1. Loops count in the strengths alone, since
/// they are inside a community wherever their node goes.
struct WeightedGraph {
    struct Neighbour {
        std::size_t node;
        double weight;
    };
    std::vector<std::vector<Neighbour>> neighbours;
    std::vector<double> strength;

    std::size_t size() const { return strength.size(); }
};

/// Sums weights by community, and is emptied in the time that it took to fill.
class WeightSums {
public:
    explicit WeightSums(std::size_t communities) : sums_(communities) {}

    void add(std::size_t community, double weight) {
        if (sums_[community] == 0) met_.push_back(community);
        sums_[community] += weight;
    }
    double of(std::size_t community) const { return sums_[community]; }
    void drain(const auto& visit) {
        for (const auto community : met_) visit(community, std::exchange(sums_[community], 0));
        met_.clear();
    }

private:
    std::vector<double> sums_;
    std::vector<std::size_t> met_;
};

std::vector<double> strengths_of(const WeightedGraph& graph, const Communities& community) {
    std::vector<double> sums(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
        sums[community[node]] += graph.strength[node];
    }
    return sums;
}

double modularity_of(const WeightedGraph& graph, const Communities& community) {
    double modularity = 1;
    for (std::size_t node = 0; node < graph.size(); ++node) {
        for (const auto& [other, weight] : graph.neighbours[node]) {
            modularity -= community[other] == community[node] ? 0 : weight;
        }
    }
    for (const double strength : strengths_of(graph, community)) modularity -= strength * strength;
    return modularity;
}

/// Numbers the communities in the order of their first nodes, and returns how many there are.
std::size_t renumber(Communities& community) {
    if (community.empty()) return 0;
    constexpr auto unseen = SIZE_MAX;
    std::vector<std::size_t> numbers(std::ranges::max(community) + 1, unseen);
    std::size_t count = 0;
    for (auto& one : community) {
        if (numbers[one] == unseen) numbers[one] = count++;
        one = numbers[one];
    }
    return count;
}

/// Moves a node to the community in `links` that gains most, if any gains. Returns its community.
std::size_t move_to_best(std::size_t from, double strength, WeightSums& links,
                         std::vector<double>& strengths) {
    strengths[from] -= strength;
    auto best = from;
    double best_gain = links.of(from) - strength * strengths[from];
    links.drain([&](std::size_t community, double weight) {
        if (const double gain = weight - strength * strengths[community];
            gain > best_gain + least_gain) {
            best = community;
            best_gain = gain;
        }
    });
    strengths[best] += strength;
    return best;
}

/// Moves single nodes while that gains. A node is visited again only after a neighbour has moved.
void move_nodes(const WeightedGraph& graph, const std::vector<std::size_t>& order,
                Communities& community) {
    auto strengths = strengths_of(graph, community);
    WeightSums links(graph.size());
    std::deque<std::size_t> queue(order.begin(), order.end());
    std::vector<char> queued(graph.size(), 1);
    std::vector<std::size_t> members(graph.size());
    for (const auto one : community) ++members[one];
    auto empty = indices(graph.size());
    std::erase_if(empty, [&](std::size_t one) { return members[one] > 0; });
    for (; !queue.empty(); queue.pop_front()) {
        const auto node = queue.front();
        queued[node] = 0;
        for (const auto& [other, weight] : graph.neighbours[node]) {
            links.add(community[other], weight);
        }
        if (!empty.empty()) links.add(empty.back(), 0);  // it may be best off alone
        const auto from = community[node];
        const auto best = move_to_best(from, graph.strength[node], links, strengths);
        if (best == from) continue;
        community[node] = best;
        if (members[best]++ == 0) empty.pop_back();
        if (--members[from] == 0) empty.push_back(from);
        for (const auto& [other, weight] : graph.neighbours[node]) {
            if (community[other] != best && std::exchange(queued[other], 1) == 0) {
                queue.push_back(other);
            }
        }
    }
}

/// Divides each community into connected parts, which the next level can move on their own.
Communities refined(const WeightedGraph& graph, const std::vector<std::size_t>& order,
                    const Communities& community) {
    Communities part = indices(graph.size());
    auto strengths = graph.strength;
    std::vector<char> joined(graph.size());
    WeightSums links(graph.size());
    for (const auto node : order) {
        if (joined[node] != 0) continue;
        for (const auto& [other, weight] : graph.neighbours[node]) {
            if (community[other] == community[node]) links.add(part[other], weight);
        }
        part[node] = move_to_best(node, graph.strength[node], links, strengths);
        joined[part[node]] = 1;
    }
    return part;
}

/// The graph that has a node for each part.
WeightedGraph aggregated(const WeightedGraph& graph, const Communities& part, std::size_t parts) {
    std::vector<std::vector<std::size_t>> members(parts);
    for (std::size_t node = 0; node < graph.size(); ++node) members[part[node]].push_back(node);
    WeightedGraph coarse{decltype(graph.neighbours)(parts), strengths_of(graph, part)};
    coarse.strength.resize(parts);
    WeightSums links(parts);
    for (std::size_t one = 0; one < parts; ++one) {
        for (const auto node : members[one]) {
            for (const auto& [other, weight] : graph.neighbours[node]) {
                if (part[other] != one) links.add(part[other], weight);
            }
        }
        links.drain([&](std::size_t other, double weight) {
            coarse.neighbours[one].push_back({other, weight});
        });
    }
    return coarse;
}

/// Moves nodes, then parts of communities, then parts made of those, and so on.
void improve(const WeightedGraph& graph, Communities& community, RandomStream& random) {
    auto order = indices(graph.size());
    random.shuffle(order);
    move_nodes(graph, order, community);
    auto part = refined(graph, order, community);
    const auto parts = renumber(part);
    if (parts == graph.size()) return;

    Communities of_part(parts);
    for (const auto node : order) of_part[part[node]] = community[node];
    renumber(of_part);
    improve(aggregated(graph, part, parts), of_part, random);
    for (const auto node : order) community[node] = of_part[part[node]];
}

/// Improves a partition until a round gains nothing, or the rounds are spent.
Partition optimised(const WeightedGraph& graph, Communities community, int rounds,
                    RandomStream& random) {
    double modularity = -1;
    for (int round = 0; round < rounds; ++round) {
        improve(graph, community, random);
        const double before = std::exchange(modularity, modularity_of(graph, community));
        if (modularity < before + least_gain) break;
    }
    return {std::move(community), modularity};
}

/// Each node is put with a random neighbour, if it has any.
Communities paired_at_random(const WeightedGraph& graph, RandomStream& random) {
    Communities community = indices(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
        const auto& near = graph.neighbours[node];
        if (!near.empty()) community[node] = community[near[random.below(near.size())].node];
    }
    return community;
}

Partition best_of_attempts(const WeightedGraph& graph, Seed seed) {
    // Runs differ most on small graphs, where more of them cost little.
    const auto attempts = std::clamp<std::size_t>(4000 / graph.size(), 8, 40);
    RandomStream random({seed}, RandomStream::Use::search, 0, 0);
    Partition best{{}, -1};
    for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
        // From single nodes, greedy moves can lead every order to the same local optimum.
        auto start = attempt % 2 == 0 ? indices(graph.size()) : paired_at_random(graph, random);
        auto found = optimised(graph, std::move(start), 2, random);
        if (found.modularity > best.modularity + least_gain) best = std::move(found);
    }
    return optimised(graph, std::move(best.community), 10, random);
}

}  // namespace

Partition louvain(std::size_t nodes, std::span<const WeightedLink> links, std::uint64_t seed) {
    // Nodes without any weight stay alone, and are left out of the search.
    constexpr auto alone = SIZE_MAX;
    std::vector<std::size_t> place(nodes, alone);
    std::size_t linked = 0;
    double total = 0;
    for (const auto& [first, second, weight] : links) {
        total += 2 * weight;
        for (const auto node : {first, second}) {
            if (weight > 0 && place[node] == alone) place[node] = linked++;
        }
    }
    Partition partition{indices(nodes), 0};
    if (linked == 0) return partition;  // modularity is undefined

    WeightedGraph graph{decltype(graph.neighbours)(linked), std::vector<double>(linked)};
    for (const auto& link : links) {
        if (link.weight <= 0) continue;
        const auto first = place[link.first];
        const auto second = place[link.second];
        const double weight = link.weight / total;
        graph.strength[first] += weight;
        graph.strength[second] += weight;
        if (first == second) continue;
        graph.neighbours[first].push_back({second, weight});
        graph.neighbours[second].push_back({first, weight});
    }

    const auto best = best_of_attempts(graph, seed);
    for (std::size_t node = 0; node < nodes; ++node) {
        if (place[node] != alone) partition.community[node] = nodes + best.community[place[node]];
    }
    renumber(partition.community);
    partition.modularity = best.modularity;
    return partition;
}

}  // namespace tutti
