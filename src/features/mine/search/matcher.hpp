#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "features/mine/search/bit_graph.hpp"

namespace tutti::mining {

/// For each node of a pattern, its node in a graph.
using Embedding = std::array<Node, max_pattern_nodes>;

enum class Match : std::uint8_t { absent, found, undecided };

/// Looks for one embedding of a pattern with at least one edge.
///
/// Each pattern node keeps the set of graph nodes that it may still take, and every choice narrows
/// the sets along the pattern's edges. A bipartite matching tells whether they can still all
/// differ. Once no two open nodes are neighbours that matching is the answer, so leaves are never
/// listed.
class Matcher {
public:
    enum class Effort : std::uint8_t { brief, full };

    /// `pattern` must outlive the calls of `find`.
    void set_pattern(const LinkGraph& pattern);

    /// With full effort the answer is never undecided.
    Match find(const BitGraph& graph, Effort effort);
    const Embedding& embedding() const { return embedding_; }

private:
    template <std::size_t Words>
    class Search;

    const LinkGraph* pattern_ = nullptr;
    std::array<Word, max_pattern_nodes> neighbours_{};
    std::array<std::size_t, max_pattern_nodes> first_link_{};
    Embedding embedding_{};
    std::vector<const BitGraph::Rows*> rows_;  ///< for each of the pattern's links
    std::vector<Word> sets_;
};

}  // namespace tutti::mining
