#pragma once

#include <array>
#include <vector>

#include "features/mine/search/link_graph.hpp"

namespace tutti::mining {

/// For each node of a code, the node of another graph that it stands for.
using NodeMap = std::array<std::uint8_t, max_pattern_nodes>;

/// A connected pattern that is one edge short of another.
struct Remainder {
    Code code;  ///< the minimum one
    NodeMap nodes;
    KindedEdge missing;
    bool lost_node;  ///< whether the missing edge's `to` went with it
};

/// Finds minimum DFS codes, by trying every traversal that stays level with the best one.
class Coder {
public:
    explicit Coder(const Alphabet& alphabet) : alphabet_(alphabet) {}

    bool is_minimum(const Code& code);

    /// What is left of a code of two or more edges without the one at `place`. False if that
    /// falls apart.
    bool remove(const Code& code, std::size_t place, Remainder& remainder);

private:
    static constexpr std::uint8_t unvisited = 255;
    enum class Verdict : std::uint8_t { level, worse, better };

    bool traverse();
    bool go_on(Node node, std::size_t length, Node visited);
    bool enter(Node parent, const Link& link, std::size_t length, Node visited);
    Verdict offer(std::size_t place, Step step);

    const Alphabet& alphabet_;
    LinkGraph graph_;
    std::vector<KindedEdge> edges_;
    bool stops_at_better_ = false;
    Code best_;
    Code closing_;
    NodeMap best_order_{};
    NodeMap order_{};
    NodeMap numbers_{};
    NodeMap parents_{};
};

/// The nodes from the last one found up to the first: the only ones that a code may grow from.
std::vector<Node> rightmost_path(const Code& code);

}  // namespace tutti::mining
