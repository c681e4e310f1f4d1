#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <vector>

namespace tutti {

/// A directed link between two of the nodes 0, 1, 2, ...
struct Arc {
    std::size_t from;
    std::size_t to;

    std::strong_ordering operator<=>(const Arc&) const = default;
};

class Digraph {
public:
    Digraph(std::size_t nodes, std::span<const Arc> arcs);

    std::size_t size() const { return successors_.size(); }

    /// For each node, whether a path leads to it from one of `sources`, which count as reached.
    std::vector<bool> reached_from(std::span<const std::size_t> sources) const;
    /// For each node, whether a path leads from it to one of `targets`.
    std::vector<bool> leading_to(std::span<const std::size_t> targets) const;

private:
    std::vector<std::vector<std::size_t>> successors_;
    std::vector<std::vector<std::size_t>> predecessors_;
};

}  // namespace tutti
