#pragma once

#include <span>
#include <vector>

#include "features/mine/search/search.hpp"

namespace tutti::mining {

/// Every embedding of each prefix of one DFS code, and of each frequent way to extend it.
///
/// An extension at an old node is also one of the code before, so its list is a join of two lists
/// that are at hand (as in Nijssen and Kok's Gaston). Only the newest node looks at the graphs.
class EmbeddingLists {
public:
    /// An embedding of the code before, and one more edge.
    struct Entry {
        std::uint32_t graph;
        std::uint32_t parent;
        Node to;
        /// For a forward edge, where it starts; for a backward one, how many copies are left.
        std::uint32_t detail;
    };

    struct Extension {
        Step step;
        std::uint32_t support;
        std::size_t begin;
        std::size_t end;
    };

    EmbeddingLists(const Database& database, const Bounds& bounds, Kind first);

    const Code& code() const { return code_; }
    /// In the order of their steps.
    const std::vector<Extension>& extensions() const { return layers_[code_.size()].extensions; }

    /// Grows the code by one of its extensions. False if the lists have become too long.
    bool push(std::size_t extension);
    void pop();

    /// How many embeddings have been made.
    std::size_t work() const { return work_; }

private:
    struct Layer {
        std::vector<Word> nodes;  ///< of each embedding, modulo 64
        std::vector<Entry> entries;
        std::size_t used = 0;
        std::vector<Extension> extensions;
    };

    struct Bucket {
        Step step = 0;
        std::vector<Entry> entries;
    };

    std::vector<Entry>& bucket(Step step);
    void empty_buckets(Layer& layer);
    bool look_from_newest(const Layer& layer);
    Node number_of(Node node, std::uint32_t embedding) const;
    void join(Layer& layer, Step step, std::span<const Entry> others);
    void close(Layer& layer, Step step, std::size_t end) const;

    const Database& database_;
    const Bounds& bounds_;
    std::vector<std::uint8_t> admitted_;  ///< by kind
    std::size_t max_entries_ = 0;
    std::size_t work_ = 0;
    Code code_;
    Node nodes_ = 1;
    std::vector<Layer> layers_;
    std::vector<std::span<const Entry>> owns_;  ///< the embeddings of each prefix
    bool is_too_long_ = false;
    std::vector<Bucket> buckets_;
    std::size_t buckets_used_ = 0;
};

}  // namespace tutti::mining
