#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "features/mine/search/collection.hpp"

namespace tutti::mining {

/// A loop counts as a node here, since it is searched as an edge to a node of its own.
inline constexpr std::size_t max_pattern_nodes = 64;

/// Numbers what an edge looks like from one of its ends: both ends' labels, its own, and its way.
using Kind = std::uint32_t;
inline constexpr std::size_t max_kinds = std::size_t{1} << 19U;

/// One edge of a DFS code (Yan and Han's gSpan), packed so that numbers compare as edges do there.
using Step = std::uint32_t;
using Code = std::vector<Step>;

constexpr Step forward_step(Node from, Node to, Kind kind) {
    return 1U << 31U | (63 - from) << 25U | to << 19U | kind;
}
constexpr Step backward_step(Node from, Node to, Kind kind) {
    return (63 - from) << 25U | to << 19U | kind;
}
constexpr bool is_forward(Step step) {
    return step >> 31U != 0;
}
constexpr Node from_of(Step step) {
    return 63 - (step >> 25U & 63U);
}
constexpr Node to_of(Step step) {
    return step >> 19U & 63U;
}
constexpr Kind kind_of(Step step) {
    return step & (max_kinds - 1);
}

struct KindFacts {
    Label from = 0;
    Label to = 0;
    Label edge = 0;
    bool incoming = false;
    Kind reverse = 0;  ///< the same edge, seen from its other end
    std::uint32_t support = 0;

    void fields(auto&& visit) { visit(from, to, edge, incoming, reverse, support); }
};

/// The label of the node that stands for a loop.
inline constexpr Label loop_end = ~Label{};

/// The kinds of edge in a collection. Those that start at one label are neighbours in the list.
using Alphabet = std::vector<KindFacts>;

struct Pattern {
    Code code;       ///< the minimum one; empty for a single node
    Label root = 0;  ///< of the first node
    std::uint32_t support = 0;

    void fields(auto&& visit) { visit(code, root, support); }
};

/// Without those that stand for loops.
std::size_t node_count(const Code& code, const Alphabet& alphabet);

LabelledGraph graph_of(const Pattern& pattern, const Alphabet& alphabet);

}  // namespace tutti::mining
