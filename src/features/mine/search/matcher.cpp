#include "features/mine/search/matcher.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/parallel/stop.hpp"

namespace tutti::mining {

/// `Words` is the width of a set, or 0 if only the graph knows it.
template <std::size_t Words>
class Matcher::Search {
public:
    Search(Matcher& matcher, const BitGraph& graph)
        : matcher_(matcher), pattern_(*matcher.pattern_), graph_(graph), nodes_(pattern_.size()) {
        const auto needed = ((nodes_ + 2) * nodes_ + 2) * words();
        if (matcher.sets_.size() < needed) matcher.sets_.resize(needed);
        reach_ = matcher.sets_.data();
        taken_ = reach_ + words();
        std::fill_n(conflicts_.begin(), nodes_, 1);
    }

    Match run(Effort effort) {
        Word* sets = taken_ + words();
        // Starting again lets the nodes that caused failures be placed first.
        for (std::size_t budget = first_budget;; budget *= 2) {
            budget_ = budget;
            if (!start(sets)) return Match::absent;
            const auto match = place(sets, all_nodes(), 0);
            if (match != Match::undecided || effort == Effort::brief) return match;
            if (stop_requested()) throw Stopped();
            widest_source_ *= 4;
            widest_source_ = std::min(widest_source_, graph_.graph().size());
        }
    }

private:
    static constexpr std::size_t first_budget = 48;

    std::size_t words() const { return Words != 0 ? Words : graph_.words(); }
    Word all_nodes() const { return ~Word{} >> (word_bits - nodes_); }

    std::size_t size_of(const Word* set) const {
        std::size_t size = 0;
        for (std::size_t w = 0; w < words(); ++w) size += std::popcount(set[w]);
        return size;
    }

    Node first_of(const Word* set) const {
        std::size_t w = 0;
        while (set[w] == 0) ++w;
        return w * word_bits + std::countr_zero(set[w]);
    }

    /// Admits the graph nodes that have enough links of each kind.
    bool start(Word* sets) {
        auto* rows = matcher_.rows_.data();
        for (Node node = 0; node < nodes_; ++node) {
            Word* set = sets + node * words();
            std::fill_n(set, words(), ~Word{});
            std::size_t earlier = 0;
            Kind last = max_kinds;
            for (const auto& link : pattern_.links(node)) {
                earlier = link.kind == last ? std::min(earlier + 1, BitGraph::max_degree - 1) : 0;
                last = link.kind;
                const auto* own = *rows++ = graph_.rows(link.kind);
                if (own == nullptr || earlier >= own->degrees) return false;
                const Word* able = &own->at_least[earlier * words()];
                for (std::size_t w = 0; w < words(); ++w) set[w] &= able[w];
            }
        }
        return true;
    }

    void add_neighbours(Node source, const Link& link, const BitGraph::Rows& rows, Word* reach) {
        if (link.copies == 1 && !rows.neighbours.empty()) {
            const Word* row = &rows.neighbours[source * words()];
            for (std::size_t w = 0; w < words(); ++w) reach[w] |= row[w];
            return;
        }
        for (const auto& found : graph_.graph().links(source, link.kind)) {
            if (found.copies >= link.copies) reach[found.to / word_bits] |= bit_of(found.to);
        }
    }

    /// Keeps in `target` what a link leads to from `sources`. Returns whether anything went.
    bool narrow(const Word* sources, const Link& link, const BitGraph::Rows& rows, Word* target) {
        std::array<Word, Words> in_registers{};
        Word* reach = Words != 0 ? in_registers.data() : reach_;
        std::fill_n(reach, words(), 0);
        for (std::size_t w = 0; w < words(); ++w) {
            for (auto bits = sources[w]; bits != 0; bits &= bits - 1) {
                add_neighbours(w * word_bits + std::countr_zero(bits), link, rows, reach);
            }
        }
        Word lost = 0;
        for (std::size_t w = 0; w < words(); ++w) {
            lost |= target[w] & ~reach[w];
            target[w] &= reach[w];
        }
        return lost != 0;
    }

    /// Takes a placed node's place from the open ones. Returns those that had it.
    Word withhold(Word* sets, Node place, Word open) const {
        Word changed = 0;
        for (; open != 0; open &= open - 1) {
            const auto other = std::countr_zero(open);
            const std::size_t at = other * words() + place / word_bits;
            changed |= (sets[at] & bit_of(place)) != 0 ? bit_of(other) : 0;
            sets[at] &= ~bit_of(place);
        }
        return changed;
    }

    bool propagate(Word* sets, Word changed, Word& placed) {
        while (changed != 0) {
            const Node node = std::countr_zero(changed);
            changed &= changed - 1;
            const Word* set = sets + node * words();
            const auto size = size_of(set);
            if (size == 0) {
                ++conflicts_[node];
                return false;
            }
            if (size > widest_source_) continue;
            if (size == 1) {
                placed |= bit_of(node);
                matcher_.embedding_[node] = first_of(set);
                changed |= withhold(sets, first_of(set), all_nodes() & ~placed);
            }
            const auto* rows = &matcher_.rows_[matcher_.first_link_[node]];
            for (const auto& link : pattern_.links(node)) {
                const auto& own = **rows++;
                if ((placed & bit_of(link.to)) == 0 &&
                    narrow(set, link, own, sets + link.to * words())) {
                    changed |= bit_of(link.to);
                }
            }
        }
        return true;
    }

    /// Finds `node` a place of its own, moving the nodes in `seated` along an augmenting path.
    bool seat(const Word* sets, Node node, Word& seated) {
        const Word* set = sets + node * words();
        auto& places = matcher_.embedding_;
        for (std::size_t w = 0; w < words(); ++w) {
            if (const auto vacant = set[w] & ~taken_[w]; vacant != 0) {
                places[node] = w * word_bits + std::countr_zero(vacant);
                taken_[w] |= bit_of(places[node]);
                return true;
            }
        }
        for (auto others = seated; others != 0; others &= (others - 1) & seated) {
            const Node other = std::countr_zero(others);
            const auto place = places[other];
            if ((set[place / word_bits] & bit_of(place)) == 0) continue;
            seated &= ~bit_of(other);
            if (seat(sets, other, seated)) {
                places[node] = place;
                return true;
            }
        }
        return false;
    }

    bool can_differ(const Word* sets, Word open) {
        std::fill_n(taken_, words(), 0);
        for (auto left = open; left != 0; left &= left - 1) {
            const Node node = std::countr_zero(left);
            auto movable = open & ~left;
            if (seat(sets, node, movable)) continue;
            for (auto crowd = open & ~left & ~movable; crowd != 0; crowd &= crowd - 1) {
                ++conflicts_[std::countr_zero(crowd)];
            }
            ++conflicts_[node];
            return false;
        }
        return true;
    }

    /// The open node with the fewest places for its open neighbours and its past failures.
    Node most_pressing(const Word* sets, Word open) const {
        Node best = max_pattern_nodes;
        auto least = std::numeric_limits<double>::infinity();
        for (auto left = open; left != 0; left &= left - 1) {
            const Node node = std::countr_zero(left);
            const auto around = matcher_.neighbours_[node];
            if ((around & open) == 0) continue;
            double weight = 0;
            for (auto others = around & open; others != 0; others &= others - 1) {
                weight += conflicts_[node] + conflicts_[std::countr_zero(others)];
            }
            if (std::has_single_bit(around)) weight *= 1e-9;
            const auto freedom = static_cast<double>(size_of(sets + node * words())) / weight;
            if (freedom < least) std::tie(best, least) = std::pair(node, freedom);
        }
        return best;
    }

    Match place(Word* sets, Word changed, Word placed) {
        for (;;) {
            if (!propagate(sets, changed, placed)) return Match::absent;
            const auto open = all_nodes() & ~placed;
            if (!can_differ(sets, open)) return Match::absent;
            const auto node = most_pressing(sets, open);
            if (node == max_pattern_nodes) return Match::found;
            if (budget_ == 0) return Match::undecided;
            --budget_;

            Word* next = sets + nodes_ * words();
            std::copy(sets, next, next);
            const auto choice = first_of(sets + node * words());
            std::fill_n(next + node * words(), words(), 0);
            next[node * words() + choice / word_bits] = bit_of(choice);
            const auto match = place(next, bit_of(node), placed);
            if (match != Match::absent) return match;
            changed = withhold(sets, choice, bit_of(node));
        }
    }

    Matcher& matcher_;
    const LinkGraph& pattern_;
    const BitGraph& graph_;
    std::size_t nodes_;
    std::size_t budget_ = 0;
    /// Wider sets narrow little, at great cost.
    std::size_t widest_source_ = 8;
    Word* reach_ = nullptr;
    Word* taken_ = nullptr;
    std::array<std::uint32_t, max_pattern_nodes> conflicts_{};
};

void Matcher::set_pattern(const LinkGraph& pattern) {
    pattern_ = &pattern;
    rows_.resize(pattern.link_count());
    std::size_t links = 0;
    for (Node node = 0; node < pattern.size(); ++node) {
        first_link_[node] = links;
        links += pattern.links(node).size();
        neighbours_[node] = 0;
        for (const auto& link : pattern.links(node)) neighbours_[node] |= bit_of(link.to);
    }
}

Match Matcher::find(const BitGraph& graph, Effort effort) {
    if (graph.graph().size() < pattern_->size()) return Match::absent;
    switch (graph.words()) {
        case 1:
            return Search<1>(*this, graph).run(effort);
        case 2:
            return Search<2>(*this, graph).run(effort);
        case 4:
            return Search<4>(*this, graph).run(effort);
        default:
            return Search<0>(*this, graph).run(effort);
    }
}

}  // namespace tutti::mining
