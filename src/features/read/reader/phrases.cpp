#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/analysis.hpp"
#include "features/read/reader/residues.hpp"

// A greedy parser often misreads lists of names and unhyphened "X induced Y", which a few tests of
// the neighbouring words get right. So these are settled first.
namespace tutti::reading {
namespace {

constexpr auto finite = tags("VBD", "VBZ", "VBP", "MD");

/// The treebank has few of the verbs of signalling, so the grammar tells what they can be.
TagSet possible_tags(const Word& word, const Grammar::Classes& classes) {
    const bool may_be_noun = classes.noun_verbs.has(word.lemma);
    if (!may_be_noun && !classes.verbs.has(word.lemma)) return any_tag;
    const auto nouns = may_be_noun ? tags("NN", "NNS") : 0;
    const auto text = lower_case(word.text);
    if (text.ends_with("ing")) return tags("VBG", "NN");
    if (word.form == word.lemma) return tags("VB", "VBP") | nouns;
    return text.ends_with('s') ? tags("VBZ") | nouns : tags("VBD", "VBN");
}

Node node_of(const Word& word, const Grammar::Classes& classes) {
    const bool is_name =
        word.is(Trait::molecule) || word.is(Trait::site) || word.is(Trait::mutation);
    Node node(is_name ? "AB1" : word.text);
    node.allowed = is_name ? tags("NN") : possible_tags(word, classes);
    if (word.is(Trait::process)) node.allowed = tags("NN", "NNS");
    return node;
}

class Phrasing {
public:
    Phrasing(Sentence& sentence, const Reader::Parts& parts)
        : words_(sentence.words), tree_(sentence.tree), parts_(parts) {}

    void tag() {
        tree_ =
            mapped(words_, [&](const Word& word) { return node_of(word, parts_.grammar.classes); });
        tag_words(tree_, parts_.tags);
        // A sentence has a verb; "MEK phosphorylated ERK" offers but one.
        if (std::ranges::any_of(tree_, [](const Node& node) { return node.is(finite); })) return;
        for (Index at = 1; at + 1 < tree_.size(); ++at) {
            if (words_[at - 1].is(Trait::entity) && !tree_[at + 1].is(tags("IN", "TO", ".")) &&
                (tree_[at].allowed & finite) != 0 && tree_[at].allowed != any_tag &&
                !tree_[at].is(tags("NN"))) {
                tree_[at].allowed &= finite;
                return tag_words(tree_, parts_.tags);
            }
        }
    }

    bool join_lists() {
        const auto size = words_.size();
        for (Index at = 0; at < words_.size(); ++at) {
            if (words_[at].is(Trait::entity)) join_list(at);
        }
        return words_.size() != size;
    }

    bool add_hyphens() {
        const auto size = words_.size();
        for (Index at = 1; at + 1 < words_.size() && words_.size() < max_words; ++at) {
            if (!lacks_hyphen(at)) continue;
            Word hyphen{{words_[at].span.begin, words_[at].span.begin}, "-"};
            parts_.grammar.vocabulary.look_up(hyphen);
            hyphen.mark(Trait::joined);
            words_[at].mark(Trait::joined);
            words_.insert(words_.begin() + at, std::move(hyphen));
            tree_.insert(tree_.begin() + at, Node("-"));
        }
        return words_.size() != size;
    }

    /// In "EMT-inducing factor SNAI2" the parser is apt to take EMT for the head of the phrase.
    void mend_participles() {
        for (Index at = 2; at + 1 < words_.size(); ++at) {
            const auto first = static_cast<int>(at) - 2;
            if (!says(at - 1, {"-"}) || !describes_class(at) || tree_[at].head != first) continue;
            const auto object = std::ranges::find_if(tree_, [&](const Node& node) {
                return node.head == static_cast<int>(at) && node.label == label_named("dobj");
            });
            if (object == tree_.end()) continue;
            const auto head = static_cast<Index>(object - tree_.begin());
            for (auto& node : tree_) {
                if (node.head == first) node.head = head;
            }
            attach(head, tree_[first].head, tree_[first].label);
            attach(first, at, label_named("npadvmod"));
            attach(at - 1, at, label_named("punct"));
            attach(at, head, label_named("amod"));
        }
    }

private:
    void attach(Index word, int head, Label label) {
        tree_[word].head = head;
        tree_[word].label = label;
    }

    /// Whether the word is the "inducing" of "inducing factor" or "inducing transcription factor".
    bool describes_class(Index at) const {
        const auto& classes = parts_.grammar.classes;
        const auto noun = at + (says(at + 1, {"transcription", "growth"}) ? 2 : 1);
        return words_[at].text.ends_with("ing") && classes.verbs.has(words_[at]) &&
               noun < words_.size() && classes.protein_heads.has(words_[noun]) &&
               tree_[noun].is(tags("NN", "NNS"));
    }

    bool says(Index at, std::initializer_list<std::string_view> texts) const {
        return at < words_.size() && is_one_of(words_[at].text, texts);
    }

    bool opens_clause(Index at) const {
        return says(at, {"that", "whether", "which", "while", "whereas", "because", "although",
                         "since", "when", "if", "how", "but", ";", ":", ","});
    }

    bool follows_verb(Index at) const {
        while (at-- > 0 && !opens_clause(at)) {
            if (tree_[at].is(finite)) return true;
        }
        return false;
    }

    bool precedes_verb(Index at) const {
        for (++at; at < words_.size() && !opens_clause(at); ++at) {
            if (tree_[at].is(finite) && !tree_[at - 1].is(tags("CC"))) return true;
        }
        return false;
    }

    bool lacks_hyphen(Index at) const {
        if (words_[at - 1].is(Trait::entity) && describes_class(at)) return true;
        if (says(at - 2, {"by"}) && parts_.grammar.classes.stimuli.has(words_[at - 1].form) &&
            says(at, {"activated", "bound"}) && words_[at + 1].is(Trait::protein)) {
            return true;
        }
        if (!parts_.grammar.classes.hyphenated.has(words_[at].form) ||
            !words_[at - 1].is(Trait::entity) ||
            !(tree_[at + 1].is(tags("NN", "NNS", "NNP", "JJ")))) {
            return false;
        }
        if (!words_[at].text.ends_with("ed")) return true;
        const bool is_object = at > 1 && tree_[at - 2].is(tags("VB", "VBG", "VBZ", "VBP", "TO"));
        return is_object || follows_verb(at - 1) || precedes_verb(at);
    }

    /// The next name of a list, and whether "but not" comes before it.
    std::optional<std::pair<Index, bool>> next_item(Index last) const {
        const auto gap = last + (says(last + 1, {"-"}) ? 2 : 1);
        auto next = past_separator(words_, gap);
        const auto but = next + (says(next, {"but"}) ? 1 : 0);
        const bool is_denied = says(but, {"not"}) && !says(but + 1, {"only"});
        if (is_denied) next = but + 1;
        if (next == gap) return std::nullopt;
        if (says(next, {"-"})) ++next;
        if (next >= words_.size() || !words_[next].is(Trait::entity) ||
            words_[next].is(Trait::process) != words_[last].is(Trait::process) ||
            words_[next].is(Trait::lost) != words_[last].is(Trait::lost)) {
            return std::nullopt;
        }
        return std::pair(next, is_denied);
    }

    void join_list(Index first) {
        // In "p-Akt and Akt" the prefix is the first name's alone.
        if (says(first - (says(first - 1, {"-"}) ? 2 : 1), {"p", "pp", "phospho"})) return;
        std::vector<Index> items{first};
        std::size_t whole = 1;  // items up to the last conjunction
        std::size_t first_denied = says(first - 1, {"neither"}) ? 0 : max_words;
        while (const auto next = next_item(items.back())) {
            const auto [at, is_denied] = *next;
            const bool is_conjoined =
                !says(at - 1, {","}) && !(says(at - 1, {"-"}) && says(at - 2, {","}));
            // In "A activates B and C inhibits D" a new clause begins.
            const bool is_subject =
                at + 1 < tree_.size() && follows_verb(first) &&
                (tree_[at + 1].is(finite) ||
                 (items.size() == 1 && says(first + 1, {","}) && precedes_verb(at)));
            if (is_subject || (whole > 1 && !is_conjoined && !says(first - 1, {"neither"}))) break;
            if (is_denied) first_denied = std::min(first_denied, items.size());
            items.push_back(at);
            if (is_conjoined) whole = items.size();
        }
        // "A, B, and total C" is a list although its last item is no bare name.
        if (whole == 1 && items.size() > 1 &&
            says(past_separator(words_, items.back() + 1) - 1, {"and", "or"}) &&
            says(items.back() + 1, {","})) {
            whole = items.size();
        }
        if (whole == 1) return;
        for (auto i = first_denied; i < whole; ++i) {
            words_[items[i]].denied = words_[items[i]].entities;
        }
        auto end = items[whole - 1] + 1;
        if (first_denied > 0 && first_denied < whole && says(end, {","}) &&
            says(items[first_denied - 1] + 1, {","})) {
            ++end;
        }
        words_[first].mark(Trait::several);
        words_[first].traits &= ~(1U << static_cast<unsigned>(Trait::complex));
        fuse(words_, first, end, first);
        tree_.erase(tree_.begin() + first + 1, tree_.begin() + end);
    }

    Words& words_;
    Tree& tree_;
    const Reader::Parts& parts_;
};

}  // namespace

void parse_sentence(Sentence& sentence, const Reader::Parts& parts) {
    Phrasing phrasing(sentence, parts);
    phrasing.tag();
    const bool has_lists = phrasing.join_lists();
    if (phrasing.add_hyphens() || has_lists) phrasing.tag();
    parse_words(sentence.tree, parts.arcs, parts.labels);
    phrasing.mend_participles();
    link_words(sentence);
}

}  // namespace tutti::reading
