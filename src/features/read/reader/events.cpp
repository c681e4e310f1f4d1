#include <map>

#include "base/core/text.hpp"
#include "features/read/reader/analysis.hpp"

namespace tutti::reading {
namespace {

// The senses of simple events come first, in the order of their kinds.
static_assert(static_cast<EventKind>(Sense::conversion) == EventKind::conversion);

/// An argument of a regulation, below all its layers of "loss of" and "activation of".
struct Bottom {
    Filler filler;
    bool is_flipped = false;
    bool is_negated = false;
    bool is_refuted = false;
    bool is_layered = false;
};

class Interpreter {
public:
    Interpreter(Analysis analysis, const Grammar& grammar)
        : analysis_(std::move(analysis)),
          frames_(analysis_.frames),
          entities_(analysis_.reading.entities),
          events_(analysis_.reading.events),
          grammar_(grammar),
          regulation_of_(frames_.size()) {}

    Reading reading() && {
        for (Index i = 0; i < frames_.size(); ++i) {
            if (frames_[i].is_state) add_state(i);
        }
        for (Index begin = 0, end = 0; begin < frames_.size(); begin = end) {
            while (end < frames_.size() && frames_[end].sentence == frames_[begin].sentence) ++end;
            for (auto i = begin; i < end; ++i) {
                regulation_of_[i] =
                    is_regulation(frames_[i].sense()) ? regulation(frames_[i]) : simple(frames_[i]);
            }
            for (auto i = begin; i < end; ++i) add_nested(i, begin, end);
        }
        return std::move(analysis_.reading);
    }

private:
    const Sentence& sentence_of(const Frame& frame) const {
        return analysis_.sentences[frame.sentence];
    }

    Event event_like(const Frame& frame, EventKind kind) const {
        return {.kind = kind,
                .trigger = sentence_of(frame).words[frame.word].span,
                .sentence = frame.sentence,
                .rule = frame.rule,
                .is_negated = frame.is_negated || frame.is_refuted,
                .is_hypothesis = frame.is_hypothesis};
    }

    /// The place of the event, which is added unless it is there already.
    Index add(Event event) {
        for (Index i = events_.size(); i-- > 0 && events_[i].sentence + 1 >= event.sentence;) {
            const auto& old = events_[i];
            if (old.trigger == event.trigger && old.kind == event.kind && old.sign == event.sign &&
                old.arguments == event.arguments) {
                return i;
            }
        }
        events_.push_back(std::move(event));
        return events_.size() - 1;
    }

    State state_from(const Frame& frame) const {
        return {frame.trigger->modification, frame.site ? entities_[*frame.site].name : "",
                frame.is_negated};
    }

    void add_state(Index frame) {
        const auto theme = frames_[frame].themes[0].index;
        entities_[theme].states.push_back(state_from(frames_[frame]));
        if (!frames_[frame].is_negated) state_frames_.emplace(theme, frame);
    }

    bool has_repeats(const std::vector<Filler>& members) const {
        return std::ranges::any_of(members, [&](const Filler& one) {
            return std::ranges::count_if(members, [&](const Filler& other) {
                       return is_same_thing(entities_[one.index], entities_[other.index]);
                   }) > 1;
        });
    }

    /// A simple frame less its cause; absent if it is incomplete.
    std::optional<Index> core(const Frame& frame) {
        const auto sense = frame.sense();
        if ((sense == Sense::binding && (frame.themes.size() < 2 || has_repeats(frame.themes))) ||
            (sense == Sense::translocation && !frame.source && !frame.destination) ||
            (sense == Sense::conversion && !frame.product)) {
            return std::nullopt;
        }
        auto event = event_like(frame, static_cast<EventKind>(sense));
        event.modification = frame.trigger->modification;
        event.is_direct = sense == Sense::binding;
        event.is_negated = event.is_negated && (!frame.cause || sense == Sense::conversion);
        for (const auto& theme : frame.themes) {
            if (sense == Sense::binding &&
                is_one_of(entities_[theme.index].name, {"ubiquitin", "Ub"})) {
                event.kind = EventKind::modification;
                event.modification = "Ubiquitination";
            } else {
                event.arguments.push_back(
                    {sense == Sense::conversion ? Role::substrate : Role::theme, theme.index});
            }
        }
        for (const auto& [role, entity] :
             {std::pair(Role::site, frame.site), std::pair(Role::source, frame.source),
              std::pair(Role::destination, frame.destination),
              std::pair(Role::product, frame.product)}) {
            if (entity) event.arguments.push_back({role, *entity});
        }
        if (sense == Sense::conversion && frame.cause) {
            event.arguments.push_back({Role::controller, frame.cause->index});
        }
        return add(std::move(event));
    }

    /// Adds the frame's events, and returns the regulation among them.
    std::optional<Index> simple(const Frame& frame) {
        if (frame.is_state) return std::nullopt;
        const auto inner = core(frame);
        if (!inner || frame.sense() == Sense::conversion) return std::nullopt;
        const bool is_auto = frame.trigger->modification.starts_with("Auto");
        const auto& theme = frame.themes[0];
        if (!is_auto && (!frame.cause ||
                         is_same_thing(entities_[frame.cause->index], entities_[theme.index]))) {
            return std::nullopt;
        }
        const auto cause = is_auto ? theme : frame.cause.value_or(theme);
        auto event = event_like(frame, EventKind::regulation);
        event.is_direct = !sentence_of(frame).words[cause.word].is(Trait::lost);
        event.sign = event.is_direct ? Sign::positive : Sign::negative;
        event.arguments = {{Role::controlled, *inner, true}, {Role::controller, cause.index}};
        return add(std::move(event));
    }

    /// Descends through regulations and, for a cause, through changes of amount too.
    std::optional<Bottom> bottom_of(const Frame& outer, Filler filler, Slot slot) const {
        const auto& sentence = sentence_of(outer);
        Bottom bottom{filler};
        WordSet lessening;
        WordSet triggers(outer.word);
        for (bool is_here = true;;) {
            if (is_here) lessening |= grammar_.paths.less->follow(sentence, bottom.filler.word);
            if (!bottom.filler.is_frame) break;
            const auto& frame = frames_[bottom.filler.index];
            const auto sense = frame.sense();
            if (sense == Sense::neutral) return std::nullopt;
            const bool is_amount = sense >= Sense::transcription && sense <= Sense::degradation;
            const bool hides_state = is_amount && state_frames_.contains(frame.themes[0].index);
            if (!is_regulation(sense) && !(is_amount && slot == Slot::cause) && !hides_state) break;
            is_here = frame.sentence == outer.sentence;
            if (is_here) triggers.add(frame.word);
            bottom.is_flipped ^= sense == Sense::negative || sense == Sense::degradation;
            bottom.is_negated ^= frame.is_negated;
            bottom.is_refuted |= frame.is_refuted;
            bottom.is_layered = true;
            bottom.filler = frame.themes[0];
        }
        bottom.is_flipped ^= (lessening - triggers).size() % 2 == 1;
        return bottom;
    }

    /// An event that acts is its theme in the state that it leaves, or the complex that it forms.
    std::vector<Index> controllers_of(const Filler& cause) {
        if (!cause.is_frame) return {cause.index};
        const auto& frame = frames_[cause.index];
        if (frame.sense() == Sense::modification) {
            const auto [found, is_new] = modified_copies_.emplace(cause.index, entities_.size());
            if (is_new) {
                entities_.push_back(entities_[frame.themes[0].index]);
                entities_.back().states.push_back(state_from(frame));
            }
            return {found->second};
        }
        std::vector<Index> members;
        for (const auto& theme : frame.themes) members.push_back(theme.index);
        return members;
    }

    std::optional<Argument> controlled_of(const Frame& frame, const Bottom& theme) {
        const auto as_event = [&](Index inner) -> std::optional<Argument> {
            const auto event = core(frames_[inner]);
            if (!event) return std::nullopt;
            return Argument{Role::controlled, *event, true};
        };
        if (theme.filler.is_frame) return as_event(theme.filler.index);
        // More phosphorylated ERK is more phosphorylation.
        if (const auto state = state_frames_.find(theme.filler.index);
            state != state_frames_.end()) {
            return as_event(state->second);
        }
        // One can lead to a process or to an activity, but not to a protein.
        const auto& sentence = sentence_of(frame);
        if (is_molecule(entities_[theme.filler.index].type) && !theme.is_layered &&
            grammar_.classes.weak.has(sentence.words[frame.word]) &&
            !grammar_.paths.activity->holds(sentence, theme.filler.word)) {
            return std::nullopt;
        }
        return Argument{Role::controlled, theme.filler.index};
    }

    bool may_control(Index controller, const Argument& controlled) const {
        const auto& actor = entities_[controller];
        if (!controlled.is_event) {
            const auto& target = entities_[controlled.index];
            return !is_same_thing(actor, target) &&
                   (is_molecule(actor.type) || !is_molecule(target.type));
        }
        const auto& inner = events_[controlled.index];
        return is_molecule(actor.type) &&
               (inner.kind == EventKind::binding ||
                !is_same_thing(actor, entities_[inner.arguments[0].index]));
    }

    std::optional<Index> regulation(const Frame& frame) {
        if (!frame.cause || frame.sense() == Sense::neutral) return std::nullopt;
        const auto cause = bottom_of(frame, *frame.cause, Slot::cause);
        const auto theme = bottom_of(frame, frame.themes[0], Slot::theme);
        if (!cause || !theme) return std::nullopt;
        const auto controlled = controlled_of(frame, *theme);
        if (!controlled) return std::nullopt;
        auto event =
            event_like(frame, controlled->is_event ? EventKind::regulation : EventKind::activation);
        const bool is_negative = (frame.sense() == Sense::negative) != cause->is_flipped;
        event.sign = is_negative != theme->is_flipped ? Sign::negative : Sign::positive;
        event.is_negated =
            frame.is_negated != theme->is_negated || frame.is_refuted || theme->is_refuted;
        event.arguments = {*controlled};
        for (const auto controller : controllers_of(cause->filler)) {
            if (!may_control(controller, *controlled)) return std::nullopt;
            event.arguments.push_back({Role::controller, controller});
        }
        return add(std::move(event));
    }

    /// In "A blocks B-induced E", A regulates E and also its regulation by B.
    void add_nested(Index outer, Index begin, Index end) {
        const auto& frame = frames_[outer];
        const auto own = regulation_of_[outer];
        if (!own || !is_regulation(frame.sense())) return;
        const auto& theme = frame.themes[0];
        for (auto i = begin; i < end; ++i) {
            const auto inner = regulation_of_[i];
            const auto& other = frames_[i];
            const bool is_theme = theme.is_frame && theme.index == i;
            const bool modifies_theme =
                other.themes[0].word == theme.word && other.themes[0].index == theme.index &&
                sentence_of(other).tree[other.word].label == label_named("amod");
            if (!inner || other.word == frame.word || !(is_theme || modifies_theme)) continue;
            auto event = events_[*own];
            event.kind = EventKind::regulation;
            if (events_[*inner].sign == Sign::negative) event.sign = opposite(event.sign);
            event.arguments[0] = {Role::controlled, *inner, true};
            add(std::move(event));
        }
    }

    Analysis analysis_;
    const std::vector<Frame>& frames_;
    std::vector<Entity>& entities_;
    std::vector<Event>& events_;
    const Grammar& grammar_;
    std::vector<std::optional<Index>> regulation_of_;  ///< by frame
    std::map<Index, Index> state_frames_;              ///< by entity
    std::map<Index, Index> modified_copies_;           ///< by frame
};

}  // namespace

Reading interpret(Analysis analysis, const Grammar& grammar) {
    return Interpreter(std::move(analysis), grammar).reading();
}

}  // namespace tutti::reading
