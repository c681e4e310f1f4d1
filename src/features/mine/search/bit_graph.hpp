#pragma once

#include <cstdint>
#include <vector>

#include "features/mine/search/link_graph.hpp"

namespace tutti::mining {

using Word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;

constexpr Word bit_of(std::size_t index) {
    return Word{1} << (index % word_bits);
}

/// Sets of one graph's nodes, as rows of bits.
class BitGraph {
public:
    /// Degrees are told apart up to this one.
    static constexpr std::size_t max_degree = 12;

    struct Rows {
        Kind kind = 0;
        std::size_t degrees = 0;         ///< how many rows `at_least` has
        std::vector<Word> at_least{};    ///< row k: the nodes with more than k links of this kind
        std::vector<Word> neighbours{};  ///< a row for each node; none if too few bits would be set
    };

    explicit BitGraph(const LinkGraph& graph);

    const LinkGraph& graph() const { return *graph_; }
    std::size_t words() const { return words_; }
    /// Null if the graph has no such edge.
    const Rows* rows(Kind kind) const {
        const auto found = std::ranges::lower_bound(rows_, kind, {}, &Rows::kind);
        return found != rows_.end() && found->kind == kind ? &*found : nullptr;
    }

private:
    const LinkGraph* graph_;
    std::size_t words_;
    std::vector<Rows> rows_;
};

}  // namespace tutti::mining
