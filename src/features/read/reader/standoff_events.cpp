#include "features/read/reader/standoff_events.hpp"

#include "base/core/collections.hpp"
#include "features/read/reader/standoff_links.hpp"

namespace tutti::reading {
namespace {

constexpr auto task_types = std::to_array<std::string_view>(
    {"Gene_expression", "Transcription", "Localization", "Protein_catabolism", "Binding",
     "Positive_regulation", "Negative_regulation", "Regulation"});

/// The types that a trigger of some sense may be given.
std::uint64_t types_of(Sense sense) {
    switch (sense) {
        case Sense::binding:
            return 0b10000;
        case Sense::translocation:
            return 0b100;
        case Sense::degradation:
            return 0b1000;
        case Sense::positive:
            return 0b10100000;
        case Sense::negative:
            return 0b1000000;
        case Sense::neutral:
            return 0b10000000;
        default:
            return 0b111;
    }
}

/// Log odds that a link needs. F1 is highest where a link is kept at less than even odds.
constexpr float theme_threshold = -0.6F;
constexpr float cause_threshold = -0.3F;
constexpr std::size_t most_events_of_trigger = 48;

class Annotator {
public:
    Annotator(const Analysis& analysis, Index sentence, const Grammar& grammar,
              const Weights& filter, Standoff& standoff)
        : entities_(analysis.reading.entities),
          sentence_(analysis.sentences[sentence]),
          grammar_(grammar),
          filter_(filter),
          events_(standoff.events),
          proposals_(proposals_in(analysis, sentence, grammar)),
          events_at_(sentence_.words.size()) {}

    void annotate() {
        for (const auto& proposal : proposals_) events_at(proposal.word);
    }

private:
    struct Choice {
        const Link* link;
        StandoffArgument argument;
    };

    const std::vector<int>& events_at(Index word) {
        const auto proposal = std::ranges::find(proposals_, word, &Proposal::word);
        if (proposal != proposals_.end() && !begun_.has(word)) {
            begun_.add(word);
            add_events(*proposal);
        }
        return events_at_[word];
    }

    bool holds(const StandoffArgument& outer, const StandoffArgument& inner) const {
        return outer.event >= 0 &&
               std::ranges::any_of(events_[outer.event].arguments, [&](const auto& own) {
                   return (own.event == inner.event && own.span == inner.span) || holds(own, inner);
               });
    }

    bool is_kept(const Proposal& proposal, const Link& link) const {
        const auto scores = filter_.scores<2>(link.features);
        // The rules know modifications better than the few examples of them can teach.
        float trust = 0;
        if (proposal.trigger->sense == Sense::modification && link.slot == Slot::theme) {
            if (link.frame != nullptr && link.frame->rule == "prefix") return true;
            trust = link.frame != nullptr ? 2.5F : -0.5F;
        }
        return scores[1] - scores[0] + trust >
               (link.slot == Slot::cause ? cause_threshold : theme_threshold);
    }

    /// What changes in "increased p-STAT5" is the phosphorylation.
    StandoffArgument with_prefix(StandoffArgument protein, Index word) {
        for (const auto& before : proposals_) {
            if (before.word >= word || before.word + 2 < word ||
                before.trigger->sense != Sense::modification) {
                continue;
            }
            for (const auto event : events_at(before.word)) {
                StandoffArgument modified{protein.role, {}, event};
                if (holds(modified, protein)) return modified;
            }
        }
        return protein;
    }

    std::vector<Choice> choices(const Proposal& proposal, bool of_cause) {
        const auto* role = of_cause ? "Cause" : "Theme";
        std::vector<Choice> all;
        for (const auto& link : proposal.links) {
            if ((link.slot == Slot::cause) != of_cause || !is_kept(proposal, link)) continue;
            if (link.entity) {
                const StandoffArgument protein{role, entities_[*link.entity].span};
                const bool is_regulated = !of_cause && is_regulation(proposal.trigger->sense);
                all.push_back({&link, is_regulated ? with_prefix(protein, link.word) : protein});
            } else {
                for (const auto event : events_at(link.word)) {
                    all.push_back({&link, {role, {}, event}});
                }
            }
        }
        all.resize(std::min(all.size(), most_events_of_trigger));
        auto outermost = all;
        std::erase_if(outermost, [&](const Choice& one) {
            return std::ranges::any_of(
                all, [&](const Choice& other) { return holds(other.argument, one.argument); });
        });
        return outermost;
    }

    void add(const Proposal& proposal, StandoffEvent event, const Link& theme) {
        if (events_at_[proposal.word].size() == most_events_of_trigger) return;
        if (const auto* frame = theme.frame) {
            if (frame->site) event.arguments.push_back({"Site", entities_[*frame->site].span});
            if (frame->destination) {
                event.arguments.push_back({"ToLoc", entities_[*frame->destination].span});
            }
        }
        event.sentence = {sentence_.words.front().span.begin, sentence_.words.back().span.end};
        event.rule = theme.rule == nullptr ? "coreference" : theme.rule->name;
        events_at_[proposal.word].push_back(static_cast<int>(events_.size()));
        events_.push_back(std::move(event));
    }

    void add_bindings(const Proposal& proposal, const StandoffEvent& bare,
                      const std::vector<Choice>& themes) {
        const auto is_partner = [](const Choice& one) { return one.link->slot == Slot::partner; };
        const bool has_sides =
            std::ranges::any_of(themes, is_partner) && !std::ranges::all_of(themes, is_partner);
        for (const auto& first : themes) {
            auto event = bare;
            event.arguments = {first.argument};
            if (!has_sides) add(proposal, event, *first.link);
            for (const auto& second : themes) {
                if (is_partner(first) || !is_partner(second)) continue;
                event.arguments = {first.argument, {"Theme2", second.argument.span}};
                add(proposal, event, *first.link);
            }
        }
    }

    std::string type_of(const Proposal& proposal) const {
        const auto& trigger = *proposal.trigger;
        if (trigger.sense != Sense::modification) {
            const auto scores = filter_.scores<task_types.size()>(proposal.features);
            return std::string(task_types.at(best_of(scores, types_of(trigger.sense))));
        }
        for (const auto* type :
             {"Phosphorylation", "Ubiquitination", "Acetylation", "Deacetylation"}) {
            if (trigger.modification == type ||
                trigger.modification == std::string("Auto") + type) {
                return type;
            }
        }
        return trigger.modification == "Modification" ? "Protein_modification" : "";
    }

    void add_events(const Proposal& proposal) {
        const auto sense = proposal.trigger->sense;
        const StandoffEvent bare{
            type_of(proposal),
            sentence_.words[proposal.word].span,
            {},
            grammar_.paths.negation->follow(sentence_, proposal.word).size() % 2 == 1,
            grammar_.paths.hedge->holds(sentence_, proposal.word)};
        if (bare.type.empty() || sense == Sense::conversion) return;
        const auto themes = choices(proposal, false);
        if (sense == Sense::binding) return add_bindings(proposal, bare, themes);
        const bool takes_cause =
            !themes.empty() && (is_regulation(sense) || sense == Sense::modification);
        const auto causes = takes_cause ? choices(proposal, true) : std::vector<Choice>{};
        for (const auto& theme : themes) {
            auto event = bare;
            bool is_caused = false;
            for (const auto& cause : causes) {
                if (cause.link->word == theme.link->word || holds(theme.argument, cause.argument)) {
                    continue;
                }
                event.arguments = {theme.argument, cause.argument};
                add(proposal, event, *theme.link);
                is_caused = true;
            }
            event.arguments = {theme.argument};
            if (!is_caused) add(proposal, event, *theme.link);
        }
    }

    const std::vector<Entity>& entities_;
    const Sentence& sentence_;
    const Grammar& grammar_;
    const Weights& filter_;
    std::vector<StandoffEvent>& events_;
    std::vector<Proposal> proposals_;
    std::vector<std::vector<int>> events_at_;
    WordSet begun_;
};

struct Lesson {
    Features features;
    std::size_t truth;
    bool is_of_type;
};

bool is_gold(const Link& link, const StandoffEvent& event, const EventExample& example,
             const Sentence& sentence) {
    const auto& gold = *example.gold;
    return std::ranges::any_of(event.arguments, [&](const StandoffArgument& argument) {
        if (!argument.role.starts_with(link.slot == Slot::cause ? "Cause" : "Theme")) return false;
        if (argument.event >= 0) {
            return !link.entity &&
                   gold.events[argument.event].trigger.overlaps(sentence.words[link.word].span);
        }
        return link.entity &&
               gold.canonical(argument.span) ==
                   gold.canonical(example.analysis->reading.entities[*link.entity].span);
    });
}

void add_lessons(const Proposal& proposal, const EventExample& example, const Sentence& sentence,
                 std::vector<Lesson>& lessons) {
    if (example.is_partial && proposal.trigger->sense != Sense::modification) return;
    auto events = example.gold->events;
    std::erase_if(events, [&](const StandoffEvent& event) {
        return !event.trigger.overlaps(sentence.words[proposal.word].span);
    });
    for (const auto& link : proposal.links) {
        // A cause is asked for only once there is an event.
        if (link.slot == Slot::cause && events.empty()) continue;
        const bool is_right = std::ranges::any_of(events, [&](const StandoffEvent& event) {
            return is_gold(link, event, example, sentence);
        });
        lessons.push_back({link.features, is_right ? 1U : 0U, false});
    }
    if (events.empty()) return;
    const std::size_t type = std::ranges::find(task_types, events[0].type) - task_types.begin();
    if (type < task_types.size()) lessons.push_back({proposal.features, type, true});
}

}  // namespace

Standoff standoff_of(const Analysis& analysis, const Grammar& grammar, const Weights& filter) {
    Standoff standoff{analysis.sentences.size()};
    for (const auto& entity : analysis.reading.entities) {
        if (is_task_protein(entity)) standoff.proteins.push_back(entity.span);
    }
    sort_unique(standoff.proteins);
    for (Index sentence = 0; sentence < analysis.sentences.size(); ++sentence) {
        Annotator(analysis, sentence, grammar, filter, standoff).annotate();
    }
    return standoff;
}

std::string train_event_filter(const std::vector<EventExample>& examples, const Grammar& grammar) {
    std::vector<Lesson> lessons;
    for (const auto& example : examples) {
        const auto& sentences = example.analysis->sentences;
        for (Index i = 0; i < sentences.size(); ++i) {
            for (const auto& proposal : proposals_in(*example.analysis, i, grammar)) {
                add_lessons(proposal, example, sentences[i], lessons);
            }
        }
    }
    Learner learner(18);
    for (std::uint32_t pass = 0; pass < 6; ++pass) {
        for (const auto index : shuffled(lessons.size(), pass)) {
            const auto& [features, truth, is_of_type] = lessons[index];
            if (is_of_type) {
                learner.descend<task_types.size()>(features, truth, 0.1F);
            } else {
                learner.descend<2>(features, truth, 0.02F);
            }
        }
    }
    return learner.file();
}

}  // namespace tutti::reading
