#include <utility>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/analysis.hpp"
#include "features/read/reader/residues.hpp"

namespace tutti::reading {
namespace {

/// A list of mutations longer than this gives no more copies of its entity.
constexpr std::size_t most_copies = 12;

class AffixJoiner {
public:
    AffixJoiner(Words& words, const Paper& paper, const Grammar& grammar, Reading& reading)
        : words_(words),
          classes_(grammar.classes),
          modifications_(grammar.modification_words),
          entities_(reading.entities),
          are_given_(paper.proteins.has_value()) {}

    void join() {
        for (Index at = 0; at < words_.size(); ++at) {
            while (words_[at].is(Trait::mutation) &&
                   has(past_separator(words_, at + 1), Trait::mutation)) {
                fuse(words_, at, past_separator(words_, at + 1) + 1, at);
            }
        }
        for (Index at = 0; at < words_.size(); ++at) {
            if (!words_[at].is(Trait::protein)) continue;
            mutant_.clear();
            while (join_before(at)) {
            }
            while (join_after(at)) {
            }
            apply_mutations(words_[at]);
        }
        for (Index at = 0; at < words_.size(); ++at) {
            join_site_to_trigger(at);
            while (words_[at].is(Trait::molecule) && join_neighbour(at)) {
            }
        }
    }

private:
    bool has(Index at, Trait trait) const { return at < words_.size() && words_[at].is(trait); }
    bool says(Index at, std::initializer_list<std::string_view> texts) const {
        return at < words_.size() && is_one_of(words_[at].text, texts);
    }
    bool is_in(Index at, const WordClass& words) const {
        return at < words_.size() && words.has(words_[at]);
    }
    bool is_hyphen(Index at) const { return says(at, {"-"}) && words_[at].is(Trait::joined); }

    /// Notes what an affix says of the name, if it is one.
    bool note(Index affix, Word& name) {
        if (affix >= words_.size()) return false;
        auto& word = words_[affix];
        if (word.is(Trait::mutation)) return true;
        if (says(affix, {"wildtype", "WT"})) {
            entities_[name.entities[0]].is_wild_type = true;
        } else if (classes_.mutants.has(word) && !says(affix, {"mutation", "mutations"})) {
            mutant_ = word.text;
        } else if (!classes_.labels.has(word.form)) {
            return false;
        }
        return true;
    }

    bool join_before(Index& at) {
        const bool is_hyphened = at > 1 && is_hyphen(at - 1);
        auto affix = at - (is_hyphened ? 2 : 1);
        if (affix >= words_.size()) return false;
        auto& name = words_[at];
        const auto of = says(affix, {"the"}) ? affix - 1 : affix;
        if (says(of, {"of", "in"}) && is_in(of - 1, classes_.mutants)) {
            // "The K5M mutant of RAS" is RAS; a mutation stays a word of its own.
            mutant_ = words_[of - 1].text;
            if (has(of - 2, Trait::mutation)) append(name.mutations, words_[of - 2].mutations);
            if (says(of - 1, {"mutation", "mutations"})) return false;
            affix = of - (has(of - 2, Trait::mutation) ? 2 : 1);
            words_[affix].mutations.clear();
        } else if (says(affix, {"si", "sh", "sg", "DN"})) {
            name.mark(Trait::lost);
        } else if (says(affix, {"anti"})) {
            name.mark(Trait::antibody);
        } else if (is_hyphened && has(affix, Trait::site)) {
            name.sites = std::exchange(words_[affix].entities, {});
        } else if (!note(affix, name)) {
            return false;
        }
        fuse(words_, affix, at + 1, at);
        at = affix;
        return true;
    }

    bool join_after(Index at) {
        auto& name = words_[at];
        const bool is_bracketed = says(at + 1, {"("}) && says(at + 3, {")"});
        const auto affix = at + (is_bracketed || is_hyphen(at + 1) ? 2 : 1);
        if (says(affix, {"mutation", "mutations"})) {
            mutant_ = words_[affix].text;
            return false;
        }
        if (says(affix, {"-/-", "+/-", "KD", "KO", "DN"})) {
            name.mark(Trait::lost);
            if (says(affix, {"KD", "KO", "DN"}) && is_hyphen(at + 1) && !are_given_) {
                entities_[name.entities[0]].span.end = words_[affix].span.end;
            }
        } else if (has(affix, Trait::site) && (is_bracketed || has(affix, Trait::joined)) &&
                   std::ranges::any_of(entities_[words_[affix].entities[0]].name, is_digit)) {
            append(name.sites, std::exchange(words_[affix].entities, {}));
        } else if (!says(affix, {"+/+"}) && !(says(affix, {"+"}) && has(affix, Trait::joined)) &&
                   !note(affix, name)) {
            return false;
        }
        fuse(words_, at, affix + (is_bracketed ? 2 : 1), at);
        return true;
    }

    /// "Tyrosine phosphorylated" is one verb.
    void join_site_to_trigger(Index at) {
        const auto trigger = at + (is_hyphen(at + 1) ? 2 : 1);
        if (!words_[at].is(Trait::site) || !is_in(trigger, modifications_) ||
            says(at - 1, {"at", "on"}) || says(trigger, {"phospho"})) {
            return;
        }
        words_[trigger].sites = std::exchange(words_[at].entities, {});
        fuse(words_, at, trigger + 1, trigger);
    }

    /// Makes a copy of the entity for each mutation.
    void apply_mutations(Word& word) {
        const auto original = word.entities[0];
        if (word.mutations.empty()) {
            entities_[original].mutation = mutant_.empty() ? "" : earlier_mutation(original);
            return;
        }
        entities_[original].mutation = word.mutations[0];
        for (std::size_t i = 1; i < std::min(word.mutations.size(), most_copies); ++i) {
            word.entities.push_back(entities_.size());
            entities_.push_back(entities_[original]);
            entities_.back().mutation = word.mutations[i];
        }
    }

    /// "Mutant RAS" is the mutant of RAS that this or the last sentence has specified, if any.
    std::string earlier_mutation(Index mention) const {
        const auto& own = entities_[mention];
        for (auto i = mention; i-- > 0 && entities_[i].sentence + 1 >= own.sentence;) {
            if (std::ranges::any_of(entities_[i].mutation, is_digit) &&
                is_same_thing(entities_[i], own)) {
                return entities_[i].mutation;
            }
        }
        return mutant_;
    }

    /// "Shc-Grb2", "Bax/Bak", and "long name (SHORT)".
    bool join_neighbour(Index at) {
        if (!has(at + 2, Trait::molecule)) return false;
        const auto& first = entities_[words_[at].entities.back()];
        const auto& second = entities_[words_[at + 2].entities[0]];
        const bool is_ungrounded = first.references.empty() && second.references.empty();
        if (says(at + 1, {"("}) && says(at + 3, {")"}) &&
            (is_same_thing(first, second) || is_ungrounded)) {
            // Of a given protein and a name that is none, the protein stays.
            words_[are_given_ && second.is_tagged && !first.is_tagged ? at : at + 2]
                .entities.clear();
            fuse(words_, at, at + 4, at);
            return true;
        }
        if (!says(at + 1, {"/"}) && !(says(at + 1, {"-", ":", "·", "•"}) &&
                                      has(at + 1, Trait::joined) && has(at + 2, Trait::joined))) {
            return false;
        }
        // "Ras-GTP" is one form of Ras.
        if (is_gene_product(first.type) && says(at + 2, {"GTP", "GDP"})) {
            if (!are_given_) entities_[words_[at].entities.back()].span.end = second.span.end;
            words_[at + 2].entities.clear();
        } else {
            words_[at].mark(Trait::complex);
            words_[at].mark(Trait::several);
        }
        fuse(words_, at, at + 3, at);
        return true;
    }

    Words& words_;
    const Grammar::Classes& classes_;
    const WordClass& modifications_;
    std::vector<Entity>& entities_;
    bool are_given_;      ///< whether the names must keep their spans
    std::string mutant_;  ///< the word by which the current name is an unspecified mutant
};

}  // namespace

void fuse(Words& words, Index begin, Index end, Index main) {
    auto whole = words[main];
    for (auto at = begin; at < end; ++at) {
        if (at == main) continue;
        append(whole.entities, words[at].entities);
        append(whole.denied, words[at].denied);
        append(whole.sites, words[at].sites);
        append(whole.mutations, words[at].mutations);
    }
    // A trigger is known by its own letters.
    if (!whole.entities.empty() || !whole.mutations.empty()) {
        whole.span = {words[begin].span.begin, words[end - 1].span.end};
    }
    constexpr auto joined = 1U << static_cast<unsigned>(Trait::joined);
    whole.traits = (whole.traits & ~joined) | (words[begin].traits & joined);
    words[begin] = std::move(whole);
    words.erase(words.begin() + begin + 1, words.begin() + end);
}

void join_affixes(Words& words, const Paper& paper, const Grammar& grammar, Reading& reading) {
    AffixJoiner(words, paper, grammar, reading).join();
}

}  // namespace tutti::reading
