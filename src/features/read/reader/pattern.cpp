#include "features/read/reader/pattern.hpp"

#include <numeric>

namespace tutti::reading {
namespace {

using Kind = Pattern::Kind;

bool admits(const Pattern& step, const Edge& edge) {
    switch (step.kind) {
        case Kind::down:
            return !edge.is_upward && step.terms.has(edge.label);
        case Kind::up:
            return edge.is_upward && step.terms.has(edge.label);
        case Kind::child:
            return !edge.is_upward && !edge.is_minor;
        default:
            return !edge.is_minor;
    }
}

bool passes(const Pattern& test, const Sentence& sentence, Index word) {
    if (test.kind != Kind::test) {
        return test.parts[0]->holds(sentence, word) == (test.kind == Kind::ahead);
    }
    return test.terms.has(sentence.words[word]) || sentence.tree[word].is(test.tags) ||
           (sentence.words[word].traits & test.traits) != 0;
}

void step_from(const Pattern& step, const Sentence& sentence, Index word, WordSet& reached) {
    if (step.kind <= Kind::any) {
        for (const auto& edge : sentence.edges_at(word)) {
            if (admits(step, edge)) reached.add(edge.to);
        }
    } else if (step.kind == Kind::next) {
        if (word + 1 < sentence.words.size()) reached.add(word + 1);
    } else if (step.kind == Kind::previous) {
        if (word > 0) reached.add(word - 1);
    } else if (passes(step, sentence, word)) {
        reached.add(word);
    }
}

bool is_among(Label label, std::initializer_list<Label> labels) {
    return std::ranges::find(labels, label) != labels.end();
}

constexpr auto prep = label_named("prep");
constexpr auto agent = label_named("agent");
constexpr auto pobj = label_named("pobj");
constexpr auto pcomp = label_named("pcomp");
constexpr auto conj = label_named("conj");
constexpr auto punct = label_named("punct");
constexpr auto det = label_named("det");
constexpr auto cc = label_named("cc");

}  // namespace

WordSet Pattern::follow(const Sentence& sentence, WordSet from) const {
    WordSet reached;
    switch (kind) {
        case Kind::sequence:
            for (auto part = parts.begin(); part != parts.end() && !from.empty(); ++part) {
                from = (*part)->follow(sentence, from);
            }
            return from;
        case Kind::optional:
            reached = from;
            [[fallthrough]];
        case Kind::choice:
            for (const auto& part : parts) reached |= part->follow(sentence, from);
            return reached;
        case Kind::repeat:
            for (; !from.empty(); from = parts[0]->follow(sentence, from) - reached) {
                reached |= from;
            }
            return reached;
        default:
            for (const auto word : from) step_from(*this, sentence, word, reached);
            return reached;
    }
}

void link_words(Sentence& sentence) {
    const auto& tree = sentence.tree;
    auto& edges = sentence.edges;
    edges.reserve(3 * tree.size());
    const auto link = [&](std::uint8_t head, std::uint8_t child, Term label, bool is_minor) {
        edges.push_back({head, child, false, is_minor, label});
        edges.push_back({child, head, true, is_minor, label});
    };
    for (std::size_t word = 0; word < tree.size(); ++word) {
        const auto head = tree[word].head;
        const auto label = tree[word].label;
        if (head < 0) continue;
        link(head, word, Vocabulary::term_of(label),
             is_among(label, {prep, agent, pobj, pcomp, punct, det, cc}));
        if (!is_among(label, {pobj, pcomp})) continue;
        // In "of A and of B" the second preposition hangs on the first.
        auto first = head;
        while (tree[first].label == conj && tree[first].head >= 0 &&
               tree[tree[first].head].is(tags("IN", "TO"))) {
            first = tree[first].head;
        }
        if (tree[first].head >= 0) link(tree[first].head, word, sentence.words[head].form, false);
    }
    std::ranges::stable_sort(edges, {}, &Edge::from);
    auto& first_edge = sentence.first_edge;
    first_edge.assign(tree.size() + 1, 0);
    for (const auto& edge : edges) ++first_edge[edge.from + 1];
    std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
}

}  // namespace tutti::reading
