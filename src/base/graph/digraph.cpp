#include "tutti/digraph.hpp"

namespace tutti {
namespace {

std::vector<bool> flood(const std::vector<std::vector<std::size_t>>& neighbours,
                        std::span<const std::size_t> seeds) {
    std::vector<bool> reached(neighbours.size());
    std::vector<std::size_t> pending(seeds.begin(), seeds.end());
    while (!pending.empty()) {
        const auto node = pending.back();
        pending.pop_back();
        if (reached[node]) continue;
        reached[node] = true;
        pending.insert(pending.end(), neighbours[node].begin(), neighbours[node].end());
    }
    return reached;
}

}  // namespace

Digraph::Digraph(std::size_t nodes, std::span<const Arc> arcs)
    : successors_(nodes), predecessors_(nodes) {
    for (const auto [from, to] : arcs) {
        successors_[from].push_back(to);
        predecessors_[to].push_back(from);
    }
}

std::vector<bool> Digraph::reached_from(std::span<const std::size_t> sources) const {
    return flood(successors_, sources);
}

std::vector<bool> Digraph::leading_to(std::span<const std::size_t> targets) const {
    return flood(predecessors_, targets);
}

}  // namespace tutti
