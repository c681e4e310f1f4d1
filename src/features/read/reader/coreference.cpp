#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/analysis.hpp"

namespace tutti::reading {
namespace {

class Resolver {
public:
    Resolver(Index anaphor, std::vector<Index> taken, const Analysis& analysis,
             const Grammar& grammar)
        : anaphor_(anaphor),
          taken_(std::move(taken)),
          analysis_(analysis),
          entities_(analysis.reading.entities),
          sentence_(analysis.sentences.back()),
          word_(sentence_.words[anaphor]),
          grammar_(grammar),
          is_pronoun_(grammar.paths.pronoun->holds(sentence_, anaphor)),
          is_plural_(grammar.classes.plural.has(word_.form) ||
                     sentence_.tree[anaphor].is(tags("NNS"))) {
        for (const auto rival : grammar.paths.rivals->follow(sentence_, anaphor)) {
            append(taken_, sentence_.words[rival].entities);
        }
    }

    /// "This phosphorylation" is the last one that has its arguments.
    std::vector<Filler> event() const {
        const auto* trigger = grammar_.trigger_at(sentence_, anaphor_);
        const auto& frames = analysis_.frames;
        for (Index i = frames.size();
             i-- > 0 && frames[i].sentence + 2 >= analysis_.sentences.size();) {
            const auto& frame = frames[i];
            const bool is_earlier =
                frame.sentence + 1 < analysis_.sentences.size() || frame.word < anaphor_;
            if (trigger != nullptr && is_earlier && frame.sense() == trigger->sense &&
                !frame.is_state && frame.trigger->modification == trigger->modification &&
                (frame.sense() != Sense::binding || frame.themes.size() > 1)) {
                return {{i, true, anaphor_}};
            }
        }
        return {};
    }

    std::vector<Filler> entities() const {
        const auto& sentences = analysis_.sentences;
        auto found = among(sentence_, anaphor_);
        const auto& places = analysis_.reading.sentences;
        if (found.empty() && sentences.size() > 1 &&
            places[sentences.size() - 1].passage == places[sentences.size() - 2].passage) {
            const auto& last = sentences[sentences.size() - 2];
            found = among(last, last.words.size());
        }
        return mapped(found, [&](Index entity) { return Filler{entity, false, anaphor_}; });
    }

private:
    bool fits(Index candidate) const {
        const auto& entity = entities_[candidate];
        if (std::ranges::any_of(
                taken_, [&](Index other) { return is_same_thing(entities_[other], entity); })) {
            return false;
        }
        if (is_pronoun_) return is_molecule(entity.type);
        if (!grammar_.classes.mutants.has(word_)) {
            return grammar_.classes.protein_heads.has(word_) ? is_gene_product(entity.type)
                                                             : entity.type == EntityType::chemical;
        }
        const auto& named = sentence_.words[anaphor_ - std::min<Index>(anaphor_, 1)].mutations;
        return named.empty() ? !entity.mutation.empty()
                             : std::ranges::count(named, entity.mutation) > 0;
    }

    /// The leftmost that fits. A plural takes a list; a plural pronoun also the only two names
    /// there are.
    std::vector<Index> among(const Sentence& sentence, Index end) const {
        std::vector<Index> singles;
        for (Index at = 0; at < end; ++at) {
            const auto& word = sentence.words[at];
            if (!word.is(Trait::entity) ||
                (!sentence.tree.empty() && grammar_.paths.attribute->holds(sentence, at))) {
                continue;
            }
            auto fitting = word.entities;
            std::erase_if(fitting, [&](Index entity) { return !fits(entity); });
            if (fitting.empty() || word.is(Trait::antibody)) continue;
            if (is_plural_ == word.is(Trait::several) || word.is(Trait::complex)) return fitting;
            if (is_plural_ &&
                (singles.empty() || !is_same_thing(entities_[singles[0]], entities_[fitting[0]]))) {
                singles.push_back(fitting[0]);
            }
        }
        return singles.size() == 2 && is_pronoun_ ? singles : std::vector<Index>{};
    }

    Index anaphor_;
    std::vector<Index> taken_;
    const Analysis& analysis_;
    const std::vector<Entity>& entities_;
    const Sentence& sentence_;
    const Word& word_;
    const Grammar& grammar_;
    bool is_pronoun_;
    bool is_plural_;
};

}  // namespace

std::vector<Filler> antecedents_of(Index anaphor, std::vector<Index> taken,
                                   const Analysis& analysis, const Grammar& grammar) {
    const Resolver resolver(anaphor, std::move(taken), analysis, grammar);
    return grammar.paths.event_noun->holds(analysis.sentences.back(), anaphor)
               ? resolver.event()
               : resolver.entities();
}

}  // namespace tutti::reading
