#include "base/core/collections.hpp"
#include "features/read/reader/analysis.hpp"

namespace tutti::reading {
namespace {

/// Lists multiply, and nested lists multiply again.
constexpr std::size_t most_frames_of_trigger = 48;
constexpr std::size_t most_frames_of_sentence = 256;

/// What one rule has found for one slot.
struct Filling {
    const Rule* rule = nullptr;
    std::vector<Filler> fillers{};
    WordSet words{};  ///< all that were reached, with sites and heads like "protein"
    WordSet anaphors{};
};

class FrameFinder {
public:
    FrameFinder(Analysis& analysis, const Grammar& grammar)
        : analysis_(analysis),
          sentence_(analysis.sentences.back()),
          grammar_(grammar),
          first_frame_(analysis.frames.size()),
          triggers_(sentence_.words.size()),
          frames_at_(sentence_.words.size()) {
        for (Index word = 0; word < triggers_.size(); ++word) {
            const auto* trigger = grammar.trigger_at(sentence_, word);
            if (trigger == nullptr || trigger->is_guess) continue;
            triggers_[word] = trigger;
        }
        for (Index word = 0; word < triggers_.size(); ++word) {
            if (triggers_[word] == nullptr) continue;
            sentence_.words[word].mark(Trait::trigger);
            if (is_regulation(triggers_[word]->sense)) {
                sentence_.words[word].mark(Trait::regulation);
            }
        }
    }

    void find() {
        for (Index word = 0; word < triggers_.size(); ++word) frames_at(word);
    }

private:
    const Entity& entity(Index index) const { return analysis_.reading.entities[index]; }

    const std::vector<Index>& frames_at(Index word) {
        if (triggers_[word] != nullptr && !begun_.has(word)) {
            begun_.add(word);
            for (auto& frame : frames_of(word)) {
                if (analysis_.frames.size() - first_frame_ == most_frames_of_sentence) break;
                frames_at_[word].push_back(analysis_.frames.size());
                analysis_.frames.push_back(std::move(frame));
            }
        }
        return frames_at_[word];
    }

    static bool accepts(Sense sense, Slot slot, EntityType type) {
        if (slot == Slot::site) return type == EntityType::site;
        if (slot == Slot::source || slot == Slot::destination) return type == EntityType::location;
        if (is_regulation(sense)) return is_participant(type);
        if (slot == Slot::cause) return is_molecule(type);
        if (sense == Sense::conversion) return type == EntityType::chemical;
        return sense == Sense::transcription ? is_gene_product(type) : is_molecule(type);
    }

    /// Whether `inner` is an argument of `outer`, however deep.
    bool covers(const Filler& outer, const Filler& inner) const {
        if (!outer.is_frame) return false;
        return std::ranges::any_of(analysis_.frames[outer.index].themes, [&](const Filler& theme) {
            return (theme.is_frame == inner.is_frame && theme.index == inner.index) ||
                   covers(theme, inner);
        });
    }

    void collect(Filling& filling, Index trigger) {
        const auto sense = triggers_[trigger]->sense;
        const auto slot = filling.rule->slot;
        std::vector<Filler> found;
        for (const auto at : filling.words) {
            const auto& word = sentence_.words[at];
            const bool is_attribute = word.is(Trait::entity) && at + 1 != trigger &&
                                      at + 2 != trigger &&
                                      grammar_.paths.attribute->holds(sentence_, at);
            for (const auto index : word.entities) {
                if (!accepts(sense, slot, entity(index).type) || word.is(Trait::antibody) ||
                    is_attribute) {
                    continue;
                }
                found.push_back({index, false, at, std::ranges::count(word.denied, index) > 0});
            }
            if (is_regulation(sense)) {
                for (const auto frame : frames_at(at)) found.push_back({frame, true, at});
            }
            if (slot <= Slot::members && is_anaphor(at)) filling.anaphors.add(at);
        }
        found.resize(std::min(found.size(), most_frames_of_trigger));
        for (const auto& filler : found) {
            const auto is_outer = [&](const Filler& other) { return covers(other, filler); };
            if (std::ranges::none_of(found, is_outer)) filling.fillers.push_back(filler);
        }
    }

    bool is_anaphor(Index word) const {
        const auto& paths = grammar_.paths;
        return paths.pronoun->holds(sentence_, word) || paths.class_noun->holds(sentence_, word) ||
               paths.event_noun->holds(sentence_, word);
    }

    Filling fill(Index trigger, Slot slot, WordSet taken = {}) {
        const auto& paths = grammar_.paths;
        const auto& widening = slot == Slot::cause     ? paths.cause
                               : slot <= Slot::members ? paths.argument
                                                       : paths.place;
        taken.add(trigger);
        for (const auto& rule : grammar_.rules) {
            if (rule.is_guess || !rule.serves(slot, triggers_[trigger]->sense)) continue;
            const auto heads = rule.path->follow(sentence_, trigger) - taken;
            if (heads.empty()) continue;
            Filling filling{
                &rule, {}, rule.is_exact ? heads : widening->follow(sentence_, heads) - taken};
            collect(filling, trigger);
            if (!filling.fillers.empty() || !filling.anaphors.empty()) return filling;
        }
        return {};
    }

    void add_entities(const Filler& filler, std::vector<Index>& entities) const {
        if (!filler.is_frame) return entities.push_back(filler.index);
        for (const auto& theme : analysis_.frames[filler.index].themes) {
            add_entities(theme, entities);
        }
    }

    void resolve(Filling& filling, const Filling& rest, Sense sense) const {
        if (!filling.fillers.empty() || filling.anaphors.empty()) return;
        std::vector<Index> taken;
        for (const auto& filler : rest.fillers) add_entities(filler, taken);
        filling.fillers = antecedents_of(*filling.anaphors, taken, analysis_, grammar_);
        std::erase_if(filling.fillers, [&](const Filler& filler) {
            return filler.is_frame ? !is_regulation(sense)
                                   : !accepts(sense, filling.rule->slot, entity(filler.index).type);
        });
    }

    /// Every first with every second or, after "respectively", each with its own.
    template <class Second, class Set>
    std::vector<Frame> crossed(std::vector<Frame> frames, const std::vector<Second>& seconds,
                               Set set) const {
        if (frames.empty() || seconds.empty()) return frames;
        const bool is_paired = frames.size() == seconds.size() &&
                               grammar_.paths.respectively->holds(sentence_, frames[0].word);
        std::vector<Frame> all;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            for (std::size_t j = 0; j < seconds.size() && all.size() < most_frames_of_trigger;
                 ++j) {
                if (!is_paired || i == j) set(all.emplace_back(frames[i]), seconds[j]);
            }
        }
        return all;
    }

    std::vector<Index> sites_of(Index trigger, const Filling& theme) {
        auto sites =
            mapped(fill(trigger, Slot::site).fillers, [](const Filler& one) { return one.index; });
        const auto& attached = sentence_.words[trigger].sites;
        if (sites.empty()) sites = attached;
        const auto has_position = [&](Index site) {
            return entity(site).name.find_first_of("123456789") != std::string::npos;
        };
        if (std::ranges::any_of(sites, has_position)) return sites;
        std::vector<Index> own;
        for (const auto at : grammar_.paths.site->follow(sentence_, theme.words)) {
            const auto& word = sentence_.words[at];
            append(own, word.is(Trait::site) ? word.entities : word.sites);
        }
        return own.empty() ? sites : own;
    }

    /// "Thr172 phosphorylation" is of the protein that the paper last gave that site to.
    Filling theme_by_site(Index trigger) {
        static const Rule rule{"known-site"};
        constexpr std::size_t frames_remembered = 400;
        const auto& frames = analysis_.frames;
        for (const auto site : sites_of(trigger, {})) {
            const auto named = sites_in(entity(site).name);
            if (named.empty() || named[0].position.empty()) continue;
            for (auto i = frames.size(); i-- > 0 && frames.size() - i <= frames_remembered;) {
                const auto& earlier = frames[i].site;
                if (earlier && frames[i].sense() == Sense::modification &&
                    sites_in(entity(*earlier).name) == named) {
                    return {&rule, {{frames[i].themes[0].index, false, trigger}}};
                }
            }
        }
        return {};
    }

    std::vector<Frame> with_places(std::vector<Frame> frames, Index trigger, const Filling& theme) {
        const auto sense = triggers_[trigger]->sense;
        if (sense <= Sense::binding) {
            return crossed(std::move(frames), sites_of(trigger, theme),
                           [](Frame& frame, Index site) { frame.site = site; });
        }
        for (const auto& [slot, member] : {std::pair(Slot::source, &Frame::source),
                                           std::pair(Slot::destination, &Frame::destination),
                                           std::pair(Slot::product, &Frame::product)}) {
            frames = crossed(
                std::move(frames), fill(trigger, slot).fillers,
                [member = member](Frame& frame, const Filler& one) { frame.*member = one.index; });
        }
        return frames;
    }

    Frame bare_frame(Index word, const Filling& theme, const Filling& other) const {
        Frame frame{triggers_[word], static_cast<Index>(analysis_.sentences.size() - 1), word,
                    theme.rule->name};
        if (!other.fillers.empty() && other.rule->name != frame.rule) {
            frame.rule += '+' + other.rule->name;
        }
        if (!theme.anaphors.empty() || !other.anaphors.empty()) {
            const auto is_resolved = [](const Filling& one) {
                return !one.fillers.empty() && one.anaphors.has(one.fillers[0].word);
            };
            if (is_resolved(theme) || is_resolved(other)) frame.rule += "+coreference";
        }
        frame.is_state = theme.rule->makes_state && other.fillers.empty() &&
                         frame.sense() == Sense::modification;
        frame.is_negated = grammar_.paths.negation->follow(sentence_, word).size() % 2 == 1;
        frame.is_refuted = grammar_.paths.refutation->holds(sentence_, word);
        frame.is_hypothesis = grammar_.paths.hedge->holds(sentence_, word);
        return frame;
    }

    /// "The binding of A and B", where no partner is set against a theme.
    std::vector<Frame> mutual_binding(Index word) {
        auto members = fill(word, Slot::members);
        resolve(members, {}, Sense::binding);
        const bool is_complex = std::ranges::all_of(members.fillers, [&](const Filler& one) {
            return sentence_.words[one.word].is(Trait::complex);
        });
        // In a longer list one cannot tell who binds whom.
        if (members.fillers.size() < 2 ||
            (members.fillers.size() > 2 && !is_complex && members.rule->name != "complex")) {
            return {};
        }
        auto frame = bare_frame(word, members, {});
        frame.themes = members.fillers;
        return {frame};
    }

    std::vector<Frame> frames_of(Index word) {
        const auto sense = triggers_[word]->sense;
        const bool is_binding = sense == Sense::binding;
        auto theme = fill(word, Slot::theme);
        if (theme.rule == nullptr && sense == Sense::modification) theme = theme_by_site(word);
        auto other = theme.rule == nullptr
                         ? Filling{}
                         : fill(word, is_binding ? Slot::partner : Slot::cause, theme.words);
        if (is_binding && other.rule == nullptr) {
            if (auto frames = mutual_binding(word); !frames.empty()) return frames;
        }
        resolve(theme, other, sense);
        resolve(other, theme, sense);
        if (theme.fillers.empty()) return {};

        const auto deny = [](Frame& frame, const Filler& filler) {
            frame.is_negated |= filler.is_denied;
        };
        std::vector<Frame> frames(theme.fillers.size(), bare_frame(word, theme, other));
        for (std::size_t i = 0; i < frames.size(); ++i) {
            frames[i].themes = {theme.fillers[i]};
            deny(frames[i], theme.fillers[i]);
        }
        frames = crossed(std::move(frames), other.fillers, [&](Frame& frame, const Filler& filler) {
            if (is_binding) {
                frame.themes.push_back(filler);
            } else {
                frame.cause = filler;
            }
            deny(frame, filler);
        });
        return is_regulation(sense) ? frames : with_places(std::move(frames), word, theme);
    }

    Analysis& analysis_;
    Sentence& sentence_;
    const Grammar& grammar_;
    std::size_t first_frame_;
    std::vector<const Trigger*> triggers_;
    std::vector<std::vector<Index>> frames_at_;
    WordSet begun_;
};

}  // namespace

void find_frames(Analysis& analysis, const Grammar& grammar) {
    FrameFinder(analysis, grammar).find();
}

}  // namespace tutti::reading
