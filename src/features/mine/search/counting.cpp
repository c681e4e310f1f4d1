#include "features/mine/search/counting.hpp"

#include <map>
#include <vector>

#include "base/core/collections.hpp"

namespace tutti::mining {
namespace {

/// Sums wrap around, which leaves them exact if the answer itself fits.
using Count = std::uint64_t;

/// Counts the ways to give a pattern's leaves different places, once its other nodes have theirs.
///
/// By inclusion and exclusion: for each block of leaves, count the ways to put all of it on one
/// node, and combine the blocks with the Moebius function of partitions. Equal leaves form a
/// class, and a block is known by how many it has of each.
class LeafCounter {
public:
    struct Class {
        Node anchor;
        Link link;
        std::size_t size = 1;
    };

    static constexpr std::size_t max_blocks = 256;

    LeafCounter(std::vector<Class> classes, const LinkGraph& graph, const Alphabet& alphabet)
        : classes_(std::move(classes)), graph_(graph), alphabet_(alphabet) {
        blocks_.push_back({std::vector<std::size_t>(classes_.size())});
        for (std::size_t c = 0; c < classes_.size(); ++c) {
            for (std::size_t i = 0, count = blocks_.size() * classes_[c].size; i < count; ++i) {
                auto taken = blocks_[i].taken;
                ++taken[c];
                blocks_.push_back({std::move(taken)});
            }
        }
        for (std::size_t b = 1; b < blocks_.size(); ++b) prepare(b);
    }

    /// `bound` is multiplied by a number that the answer does not exceed.
    Count operator()(const std::vector<Node>& places, const std::vector<std::uint8_t>& used,
                     const std::vector<Node>& inner, double& bound) {
        for (auto& block : std::span(blocks_).subspan(1)) {
            block.together = block.can_meet ? together(block, places, used, inner) : 0;
            block.apart = 0;
            for (const auto& [first, rest, factor] : block.splits) {
                block.apart += factor * blocks_[first].together * blocks_[rest].apart;
            }
            if (block.size != 1) continue;
            if (block.together == 0) {
                bound = 0;
                return 0;
            }
            for (std::size_t k = 0; k < classes_[block.classes[0]].size; ++k) {
                bound *= static_cast<double>(block.together);
            }
        }
        return blocks_.back().apart;
    }

    std::size_t cost() const { return blocks_.size(); }

private:
    struct Split {
        std::size_t first;
        std::size_t rest;
        Count factor;
    };

    struct Block {
        std::vector<std::size_t> taken;
        std::vector<std::size_t> classes{};  ///< those of which it has any
        std::size_t size = 0;
        bool can_meet = true;
        std::vector<Split> splits{};  ///< by the part that holds its first leaf
        std::map<std::vector<Node>, Count> at_hubs{};
        Count together = 0;
        Count apart = 1;
    };

    static Count binomial(std::size_t n, std::size_t k) {
        if (k > n) return 0;
        std::vector<Count> row(k + 1);
        row[0] = 1;
        for (std::size_t i = 0; i < n; ++i) {
            for (auto j = k; j > 0; --j) row[j] += row[j - 1];
        }
        return row[k];
    }

    void prepare(std::size_t b) {
        auto& block = blocks_[b];
        const auto label = [&](std::size_t c) { return alphabet_[classes_[c].link.kind].to; };
        for (std::size_t c = 0; c < classes_.size(); ++c) {
            if (block.taken[c] == 0) continue;
            block.classes.push_back(c);
            block.size += block.taken[c];
            block.can_meet = block.can_meet && label(c) == label(block.classes[0]);
        }
        const auto lead = block.classes[0];
        for (std::size_t first = 1; first <= b; ++first) {
            const auto& part = blocks_[first];
            if (!part.can_meet || part.taken[lead] == 0) continue;
            Count factor = 1;
            for (std::size_t c = 0; c < classes_.size(); ++c) {
                const std::size_t given = c == lead ? 1 : 0;
                factor *= binomial(block.taken[c] - given, part.taken[c] - given);
            }
            if (factor == 0) continue;
            for (Count k = 1; k < part.size; ++k) factor *= -k;
            block.splits.push_back({first, b - first, factor});
        }
    }

    Count ways_on(Node node, const Block& block, const std::vector<Node>& places) const {
        Count ways = 1;
        for (const auto c : block.classes) {
            const auto& [anchor, link, size] = classes_[c];
            const auto copies = graph_.copies(node, places[anchor], alphabet_[link.kind].reverse);
            if (copies == 0) return 0;
            for (std::size_t k = 0; k < block.taken[c]; ++k) ways *= copies;
        }
        return ways;
    }

    Count together(Block& block, const std::vector<Node>& places,
                   const std::vector<std::uint8_t>& used, const std::vector<Node>& inner) {
        std::span<const Link> fewest;
        key_.clear();
        for (const auto c : block.classes) {
            const auto links = graph_.links(places[classes_[c].anchor], classes_[c].link.kind);
            if (key_.empty() || links.size() < fewest.size()) fewest = links;
            key_.push_back(places[classes_[c].anchor]);
        }
        Count sum = 0;
        if (fewest.size() <= 8) {
            for (const auto& link : fewest) {
                if (used[link.to] != 0) continue;
                sum += block.size == 1 ? link.copies : ways_on(link.to, block, places);
            }
            return sum;
        }
        const auto [known, is_new] = block.at_hubs.try_emplace(key_, 0);
        if (is_new) {
            for (const auto& link : fewest) known->second += ways_on(link.to, block, places);
        }
        sum = known->second;
        for (const auto node : inner) sum -= ways_on(places[node], block, places);
        return sum;
    }

    std::vector<Class> classes_;
    const LinkGraph& graph_;
    const Alphabet& alphabet_;
    std::vector<Block> blocks_;  ///< numbered in mixed radix, so that parts add up
    std::vector<Node> key_;
};

/// Lists the places of a pattern's inner nodes.
class Counter {
public:
    Counter(const LinkGraph& pattern, const LinkGraph& graph, const Alphabet& alphabet,
            std::int64_t budget)
        : pattern_(pattern),
          graph_(graph),
          budget_(budget),
          places_(pattern.size()),
          used_(graph.size()),
          leaves_(divide(), graph, alphabet) {}

    std::optional<Count> run() {
        for (Node node = 0; node < graph_.size(); ++node) try_place(0, node, 1, 1);
        if (budget_ < 0 || bound_ >= 0x1p63) return std::nullopt;
        return total_;
    }

private:
    /// Orders the inner nodes, each next to an earlier one, and returns the leaves.
    std::vector<LeafCounter::Class> divide() {
        const auto nodes = indices(pattern_.size());
        inner_.push_back(
            std::ranges::max(nodes, {}, [&](Node node) { return pattern_.links(node).size(); }));
        earlier_.resize(1);
        std::vector<LeafCounter::Class> classes;
        std::size_t blocks = 1;
        for (std::size_t i = 0; i < inner_.size(); ++i) {
            const auto node = inner_[i];
            for (const auto& link : pattern_.links(node)) {
                const bool is_leaf =
                    pattern_.links(link.to).size() == 1 && link.copies == 1 && link.to != inner_[0];
                if (is_leaf && !classes.empty() && classes.back().anchor == node &&
                    classes.back().link.kind == link.kind) {
                    blocks = blocks / (classes.back().size + 1) * (classes.back().size + 2);
                    ++classes.back().size;
                } else if (is_leaf && 2 * blocks <= LeafCounter::max_blocks) {
                    blocks *= 2;
                    classes.push_back({node, link});
                } else {
                    note_inner(i, link);
                }
            }
        }
        return classes;
    }

    void note_inner(std::size_t from, const Link& link) {
        const std::size_t place = std::ranges::find(inner_, link.to) - inner_.begin();
        if (place == inner_.size()) {
            inner_.push_back(link.to);
            earlier_.emplace_back();
        }
        if (place > from) earlier_[place].push_back({link.kind, inner_[from], link.copies});
    }

    void try_place(std::size_t depth, Node place, Count ways, double bound) {
        if (used_[place] != 0 || --budget_ < 0) return;
        for (const auto& [kind, from, needed] : earlier_[depth]) {
            const auto copies = graph_.copies(places_[from], place, kind);
            if (copies < needed) return;
            for (auto left = copies; left > copies - needed; --left) {
                ways *= left;
                bound *= left;
            }
        }
        const auto node = inner_[depth];
        for (const auto& link : pattern_.links(node)) {
            if (graph_.links(place, link.kind).empty()) return;
        }
        places_[node] = place;
        used_[place] = 1;
        if (depth + 1 == inner_.size()) {
            total_ += ways * leaves_(places_, used_, inner_, bound);
            bound_ += bound;
            budget_ -= static_cast<std::int64_t>(leaves_.cost());
        } else {
            const auto& way = earlier_[depth + 1].front();
            for (const auto& link : graph_.links(places_[way.to], way.kind)) {
                try_place(depth + 1, link.to, ways, bound);
            }
        }
        used_[place] = 0;
    }

    const LinkGraph& pattern_;
    const LinkGraph& graph_;
    std::int64_t budget_;
    std::vector<Node> places_;
    std::vector<std::uint8_t> used_;
    std::vector<Node> inner_;
    /// For each inner node, the links that reach it, with `to` set to the node that they leave.
    std::vector<std::vector<Link>> earlier_;
    LeafCounter leaves_;
    Count total_ = 0;
    double bound_ = 0;
};

}  // namespace

std::optional<std::uint64_t> count_embeddings(const LinkGraph& pattern, const LinkGraph& graph,
                                              const Alphabet& alphabet, std::int64_t budget) {
    return Counter(pattern, graph, alphabet, budget).run();
}

}  // namespace tutti::mining
