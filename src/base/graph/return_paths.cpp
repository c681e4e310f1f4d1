#include "base/graph/return_paths.hpp"

#include <array>
#include <vector>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

/// Searches states (node, set of groups used so far), with the whole baseline as two nodes: one
/// that paths leave and one that they return to.
bool return_path_uses_all(std::span<const std::span<const Arc>> groups,
                          std::size_t baseline_nodes) {
    constexpr std::size_t departure = 0;
    constexpr std::size_t arrival = 1;
    std::vector<std::size_t> nodes;
    for (const auto group : groups) {
        for (const auto [from, to] : group) append(nodes, std::array{from, to});
    }
    sort_unique(nodes);

    const std::size_t sets = std::size_t{1} << groups.size();
    const auto state = [&](std::size_t node, std::size_t if_baseline, std::size_t used) {
        return (node < baseline_nodes ? if_baseline : 2 + rank_in(nodes, node)) * sets + used;
    };
    std::vector<Arc> moves;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const auto [from, to] : groups[group]) {
            for (std::size_t used = 0; used < sets; ++used) {
                moves.push_back(
                    {state(from, departure, used), state(to, arrival, used | 1U << group)});
            }
        }
    }
    const Digraph states((nodes.size() + 2) * sets, moves);
    return states.reached_from(std::array{departure * sets})[arrival * sets + sets - 1];
}

}  // namespace

bool has_return_path(std::span<const Arc> arcs, std::size_t baseline_nodes) {
    return return_path_uses_all(std::array{arcs}, baseline_nodes);
}

bool share_return_path(std::span<const Arc> first, std::span<const Arc> second,
                       std::size_t baseline_nodes) {
    return return_path_uses_all(std::array{first, second}, baseline_nodes);
}

}  // namespace tutti
