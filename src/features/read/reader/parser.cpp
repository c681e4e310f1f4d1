#include "features/read/reader/syntax.hpp"

// The arc-hybrid system, trained with the dynamic oracle of Goldberg and Nivre (2013).
namespace tutti::reading {
namespace {

enum Move : std::uint8_t { shift, attach_to_next, attach_to_previous };

constexpr std::size_t move_classes = 4;
constexpr std::size_t label_classes = 48;
constexpr std::uint64_t any_label = (std::uint64_t{1} << label_names.size()) - 1;

/// A word with what has been attached to it so far.
struct Item {
    Hash form = 0;
    Hash ending = 0;
    Hash tag = 0;
    Hash label = 0;
    std::array<int, 2> left{-1, -1};  ///< the outermost children first
    std::array<int, 2> right{-1, -1};
    Hash left_labels = 0;  ///< as sets
    Hash right_labels = 0;
    int verbs_before = 0;
    int commas_before = 0;
    Hash next_landmark = 0;  ///< the tag of the first verb or conjunction after it
    Hash phrase_end = 0;     ///< the ending of the last word of the noun phrase that starts here
};

class Configuration {
public:
    /// The root stands after the last word.
    explicit Configuration(Tree& tree) : tree_(tree), items_(tree.size() + 1) {
        constexpr auto finite = tags("VBD", "VBZ", "VBP", "MD");
        constexpr auto nominal = tags("NN", "NNS", "NNP", "JJ", "HYPH", "CD");
        for (std::size_t i = 0; i < tree.size(); ++i) {
            items_[i].form = tree[i].form;
            items_[i].ending = tree[i].suffixes[2];
            items_[i].tag = tree[i].tag + 2;
            items_[i + 1].verbs_before = items_[i].verbs_before + (tree[i].is(finite) ? 1 : 0);
            items_[i + 1].commas_before = items_[i].commas_before + (tree[i].is(tags(",")) ? 1 : 0);
        }
        items_.back().tag = 1;
        for (auto i = std::ssize(tree) - 1; i >= 0; --i) {
            const bool last = i + 1 == std::ssize(tree);
            const bool is_landmark = !last && tree[i + 1].is(finite | tags("CC", "WDT", ",", ":"));
            items_[i].next_landmark = is_landmark ? items_[i + 1].tag : items_[i + 1].next_landmark;
            const bool goes_on = !last && tree[i + 1].is(nominal);
            items_[i].phrase_end = goes_on ? items_[i + 1].phrase_end : items_[i].ending;
        }
    }

    bool is_done() const { return stack_.empty() && next_ == size(); }

    std::uint64_t legal_moves() const {
        const bool may_attach_ahead = next_ < size() ? !stack_.empty() : stack_.size() == 1;
        return (next_ < size() ? 1U : 0U) | (may_attach_ahead ? 2U : 0U) |
               (stack_.size() > 1 ? 4U : 0U);
    }

    int dependent() const { return stacked(0); }
    int head_after(std::size_t move) const {
        if (move == attach_to_previous) return stacked(1);
        return next_ == size() ? -1 : next_;
    }

    void push() { stack_.push_back(next_++); }

    void attach(std::size_t move, Label label) {
        const int child = dependent();
        const int head = head_after(move);
        stack_.pop_back();
        tree_[child].head = head;
        tree_[child].label = label;
        items_[child].label = label + 1;
        if (head < 0) return;
        auto& children = child < head ? items_[head].left : items_[head].right;
        children = {child, children[0]};
        (child < head ? items_[head].left_labels : items_[head].right_labels) |= Hash{1} << label;
    }

    /// The legal moves that lose the fewest arcs of `gold`.
    std::uint64_t best_moves(const Tree& gold) const {
        const auto head_of = [&](int word) {
            return gold[word].head < 0 ? size() : gold[word].head;
        };
        Scores<3> gains{};
        for (const int word : stack_) {
            if (next_ == size()) break;
            if (head_of(word) == next_) --gains[shift];
            if (word != dependent() && head_of(next_) == word) --gains[shift];
        }
        if (!stack_.empty()) {
            float orphans = 0;
            for (int word = next_; word < size(); ++word) orphans += head_of(word) == dependent();
            const int head = head_of(dependent());
            gains[attach_to_next] = -orphans - (head == stacked(1) || head > next_ ? 1.0F : 0.0F);
            gains[attach_to_previous] = -orphans - (head >= next_ ? 1.0F : 0.0F);
        }
        const float best = gains[best_of(gains, legal_moves())];
        std::uint64_t moves = 0;
        for (std::size_t move = 0; move < gains.size(); ++move) {
            if (gains[move] == best) moves |= 1U << move;
        }
        return moves & legal_moves();
    }

    Features move_features() const;
    Features label_features(std::size_t move) const;

private:
    int size() const { return static_cast<int>(tree_.size()); }
    int stacked(std::size_t depth) const {
        return depth < stack_.size() ? stack_[stack_.size() - 1 - depth] : -1;
    }
    const Item& at(int word) const {
        static constexpr Item nothing;
        return word >= 0 && word <= size() ? items_[word] : nothing;
    }
    static int distance(int from, int to) {
        const int words = to - from;
        return words < 5 ? words : 5 + std::min(words / 5, 3);
    }
    Hash between(int from, int to) const {
        return mix(std::min(at(to).verbs_before - at(from + 1).verbs_before, 2),
                   std::min(at(to).commas_before - at(from + 1).commas_before, 2) * 4);
    }
    void add_pair(Features& features, int first, int second) const;

    Tree& tree_;
    std::vector<Item> items_;
    std::vector<int> stack_;
    int next_ = 0;
};

void Configuration::add_pair(Features& features, int first, int second) const {
    const auto& a = at(first);
    const auto& b = at(second);
    const auto gap = distance(first, second);
    features.add(a.tag, b.tag, gap);
    features.add(a.form, b.form);
    features.add(a.form, a.tag, b.tag);
    features.add(a.tag, b.form, b.tag);
    features.add(a.ending, b.ending, a.right_labels);
    features.add(a.tag, b.tag, between(first, second));
    features.add(a.tag, b.tag, a.right_labels, b.left_labels);
    features.add(a.tag, b.tag, a.left_labels, b.left_labels);
    features.add(a.tag, b.tag, at(a.right[0]).tag, at(a.right[0]).label);
    features.add(a.tag, b.tag, at(a.left[0]).tag, at(a.left[0]).label);
    features.add(a.tag, b.tag, at(b.left[0]).tag, at(b.left[0]).label);
    features.add(a.tag, b.tag, at(first - 1).tag, at(second - 1).tag);
    features.add(a.tag, at(a.right[0]).form, b.form);
}

Features Configuration::move_features() const {
    const auto& s0 = at(stacked(0));
    const auto& s1 = at(stacked(1));
    const auto& s2 = at(stacked(2));
    const auto& b0 = at(next_);
    const auto& b1 = at(next_ + 1);
    const auto& b2 = at(next_ + 2);
    Features features;
    for (const auto* item : {&s0, &s1, &b0, &b1}) features.add(item->form, item->tag);
    add_pair(features, stacked(0), next_);
    add_pair(features, stacked(1), stacked(0));
    features.add(s0.tag, b0.tag);
    features.add(s0.tag, s1.tag);
    features.add(s1.tag, s0.tag, b0.tag);
    features.add(s1.form, s0.tag, b0.tag);
    features.add(s1.tag, s0.form, b0.tag);
    features.add(s1.tag, s0.tag, b0.form);
    features.add(s1.form, b0.form);
    features.add(s2.form, b0.form, s0.tag);
    features.add(s2.tag, s1.tag, s0.tag);
    features.add(s2.tag, s1.tag, s0.tag, b0.tag);
    features.add(s2.ending, s1.form, b0.form);
    features.add(at(stacked(3)).tag, s2.tag, s1.tag, s0.tag);
    features.add(s0.tag, b0.tag, b1.tag);
    features.add(s1.tag, s0.tag, b0.tag, b1.tag);
    features.add(s0.tag, b0.tag, b1.tag, b2.tag);
    features.add(b0.tag, b1.tag, b2.tag, at(next_ + 3).tag);
    features.add(s0.tag, b0.form, b1.form);
    features.add(s0.form, b0.tag, b1.tag);
    features.add(s0.tag, b0.tag, b2.form);
    features.add(s0.tag, b0.form, b0.next_landmark, s1.tag);
    features.add(s0.tag, b0.tag, b0.next_landmark, b0.verbs_before > 0);
    features.add(s0.ending, b0.form, b1.phrase_end);
    features.add(s0.ending == b1.phrase_end, s2.ending == b1.phrase_end, b0.tag, s0.tag);
    features.add(s0.form == b1.form, s1.form == b1.form, s0.form == b0.form, b0.tag, s0.tag);
    features.add(s0.form, s0.right_labels);
    features.add(s0.tag, s0.left_labels, s0.right_labels, b0.tag);
    features.add(s0.tag, at(s0.left[0]).form, s1.tag);
    features.add(s1.form, s0.form, at(s0.right[0]).form);
    features.add(s0.tag, at(b0.left[0]).form, b0.tag);
    features.add(s0.tag, at(s0.right[0]).label, at(s0.right[1]).label, b0.tag);
    features.add(b0.tag, at(b0.left[0]).label, at(b0.left[1]).label, s0.tag);
    features.add(s1.tag, at(s1.right[0]).label, at(s1.right[1]).label, s0.tag, b0.tag);
    return features;
}

Features Configuration::label_features(std::size_t move) const {
    const int child = dependent();
    const int parent = move == attach_to_next ? next_ : stacked(1);
    const auto& c = at(child);
    const auto& h = at(parent);
    Features features;
    features.add(move, c.tag, h.tag);
    features.add(move, c.form);
    features.add(move, h.form, c.tag);
    features.add(move, c.form, h.tag);
    features.add(move, c.form, h.form);
    features.add(move, c.tag, c.left_labels, c.right_labels);
    features.add(move, c.tag, h.tag, h.left_labels);
    features.add(move, c.tag, h.tag, h.right_labels);
    features.add(move, c.tag, at(c.left[0]).form);
    features.add(move, c.tag, at(c.right[0]).form);
    features.add(move, c.tag, h.tag, at(child + 1).form);
    features.add(move, c.tag, h.tag, at(child - 1).form);
    features.add(move, c.tag, at(h.right[0]).form, at(h.left[0]).label);
    features.add(move, c.tag, h.tag, distance(std::min(child, parent), std::max(child, parent)));
    features.add(move, c.form, h.tag, at(parent + 1).tag, at(parent + 2).tag);
    features.add(move, c.tag, h.tag, at(next_).tag, at(stacked(2)).tag);
    return features;
}

struct ParserLearner {
    Learner arcs{22};
    Learner labels{20};

    /// Once `explores`, it follows its own mistakes, and so learns to recover from them.
    void learn(const Tree& gold, bool explores) {
        auto tree = gold;
        for (Configuration state(tree); !state.is_done();) {
            const auto features = state.move_features();
            auto scores = arcs.scores<move_classes>(features);
            const auto good = state.best_moves(gold);
            const auto truth = best_of(scores, good);
            const auto move = explores ? best_of(scores, state.legal_moves()) : truth;
            for (std::size_t other = 0; other < move_classes; ++other) {
                if ((good >> other & 1U) == 0) scores[other] += 30;  // the margin
            }
            arcs.correct(features, truth, best_of(scores, state.legal_moves()));
            if (move == shift) {
                state.push();
            } else {
                state.attach(move, learn_label(state, move, gold[state.dependent()]));
            }
        }
    }

    Label learn_label(const Configuration& state, std::size_t move, const Node& gold) {
        const auto features = state.label_features(move);
        auto scores = labels.scores<label_classes>(features);
        const auto guess = best_of(scores, any_label);
        if (gold.head == state.head_after(move)) {
            scores[gold.label] -= 6;
            labels.correct(features, gold.label, best_of(scores, any_label));
        }
        return guess;
    }
};

}  // namespace

void parse_words(Tree& tree, const Weights& arcs, const Weights& labels) {
    for (Configuration state(tree); !state.is_done();) {
        const auto legal = state.legal_moves();
        const auto move = legal == 1
                              ? std::size_t{shift}
                              : best_of(arcs.scores<move_classes>(state.move_features()), legal);
        if (move == shift) {
            state.push();
        } else {
            const auto scores = labels.scores<label_classes>(state.label_features(move));
            state.attach(move, best_of(scores, any_label));
        }
    }
}

ParserFiles train_parser(const std::vector<Tree>& trees) {
    ParserLearner learner;
    for (std::uint32_t pass = 0; pass < 10; ++pass) {
        for (const auto index : shuffled(trees.size(), pass)) learner.learn(trees[index], pass > 0);
    }
    return {learner.arcs.file(), learner.labels.file()};
}

}  // namespace tutti::reading
