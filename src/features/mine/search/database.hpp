#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/parallel/serialization.hpp"
#include "base/parallel/shared.hpp"
#include "features/mine/search/bit_graph.hpp"
#include "features/mine/search/link_graph.hpp"

BOOST_IS_BITWISE_SERIALIZABLE(tutti::mining::Link)

namespace tutti::mining {

/// A collection, made ready for searching.
class Database {
public:
    Alphabet alphabet;
    /// Nodes come by falling degree, so that the first embedding found has room to grow.
    std::vector<LinkGraph> graphs;

    // These stay on the rank that read the collection.
    std::vector<std::vector<Node>> original_nodes;
    std::vector<std::vector<Label>> original_labels;

    Database() = default;
    explicit Database(const Collection& collection);

    /// Absent if it has an edge of a kind that no graph has. Its nodes keep their numbers.
    std::optional<LinkGraph> linked(const LabelledGraph& pattern) const;

    /// Made on first use, from any thread.
    const BitGraph& bits(std::size_t graph) const;

    void fields(auto&& visit) { visit(alphabet, graphs); }

private:
    struct LazyBits {
        std::once_flag made;
        std::unique_ptr<BitGraph> bits;
    };

    mutable std::once_flag bits_listed_;
    mutable std::vector<LazyBits> bits_;
};

}  // namespace tutti::mining
