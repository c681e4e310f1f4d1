#include "features/read/reader/standoff_links.hpp"

#include "base/core/text.hpp"

namespace tutti::reading {
namespace {

/// The shortest ways from a trigger to every word.
struct Way {
    int length = -1;
    Hash labels = 0;
    Hash words = 0;  ///< those passed
    Hash first = 0;
    Hash last = 0;
    bool passes_trigger = false;
    bool passes_entity = false;
};

class Proposer {
public:
    Proposer(const Analysis& analysis, Index sentence, const Grammar& grammar)
        : analysis_(analysis),
          sentence_(analysis.sentences[sentence]),
          grammar_(grammar),
          frames_(std::ranges::lower_bound(analysis.frames, sentence, {}, &Frame::sentence),
                  std::ranges::upper_bound(analysis.frames, sentence, {}, &Frame::sentence)) {
        for (Index word = 0; word < sentence_.tree.size(); ++word) {
            triggers_.push_back(grammar.trigger_at(sentence_, word));
        }
    }

    std::vector<Proposal> proposals() const {
        std::vector<Proposal> all;
        for (Index word = 0; word < triggers_.size(); ++word) {
            if (triggers_[word] == nullptr) continue;
            Proposal proposal{word, triggers_[word]};
            link_frames(proposal);
            for (const auto& rule : grammar_.rules) link_rule(proposal, rule);
            if (proposal.links.empty()) continue;
            const auto ways = ways_from(word);
            for (auto& link : proposal.links) {
                link.features = link_features(proposal, link, ways[link.word]);
            }
            proposal.features = type_features(proposal);
            all.push_back(std::move(proposal));
        }
        return all;
    }

private:
    /// A word's first letters stand in for its stem.
    Hash stem(Index word) const {
        if (word >= sentence_.words.size()) return 0;
        if (sentence_.words[word].is(Trait::entity)) return 1;
        return hash_of(lower_case(sentence_.words[word].text).substr(0, 7));
    }

    Link* link_to(Proposal& proposal, Slot slot, Index word, std::optional<Index> entity) const {
        if (entity && !is_task_protein(analysis_.reading.entities[*entity])) return nullptr;
        const bool is_cause = slot == Slot::cause;
        const auto found = std::ranges::find_if(proposal.links, [&](const Link& link) {
            return (link.slot == Slot::cause) == is_cause && link.word == word &&
                   link.entity == entity;
        });
        return found != proposal.links.end()
                   ? &*found
                   : &proposal.links.emplace_back(Link{slot, word, entity});
    }

    void link_frames(Proposal& proposal) const {
        for (const auto& frame : frames_) {
            if (frame.word != proposal.word) continue;
            const auto add = [&](Slot slot, const Filler& filler) {
                const auto entity = filler.is_frame ? std::nullopt : std::optional(filler.index);
                if (auto* link = link_to(proposal, slot, filler.word, entity)) link->frame = &frame;
            };
            for (std::size_t i = 0; i < frame.themes.size(); ++i) {
                add(i == 0 ? Slot::theme : Slot::partner, frame.themes[i]);
            }
            if (frame.cause) add(Slot::cause, *frame.cause);
        }
    }

    void link_rule(Proposal& proposal, const Rule& rule) const {
        const auto sense = proposal.trigger->sense;
        if (rule.slot > Slot::members || !rule.serves(rule.slot, sense)) return;
        auto reached = rule.path->follow(sentence_, proposal.word);
        const auto& widening =
            rule.slot == Slot::cause ? grammar_.paths.cause : grammar_.paths.argument;
        if (!rule.is_exact) reached = widening->follow(sentence_, reached);
        const auto add = [&](Index word, std::optional<Index> entity) {
            auto* link = link_to(proposal, rule.slot, word, entity);
            if (link != nullptr && link->rule == nullptr) link->rule = &rule;
        };
        for (const auto word : reached - WordSet(proposal.word)) {
            for (const auto entity : sentence_.words[word].entities) add(word, entity);
            if (is_regulation(sense) && triggers_[word] != nullptr) add(word, std::nullopt);
        }
    }

    std::vector<Way> ways_from(Index trigger) const {
        std::vector<Way> ways(triggers_.size());
        ways[trigger].length = 0;
        std::vector<Index> queue{trigger};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const auto from = queue[next];
            for (const auto& edge : sentence_.edges_at(from)) {
                if (edge.is_minor || ways[edge.to].length >= 0) continue;
                // Terms are renumbered whenever the grammar changes, so arcs are known by their
                // text.
                const auto& child = sentence_.tree[edge.is_upward ? from : edge.to];
                const bool is_object = edge.label != Vocabulary::term_of(child.label);
                const auto step =
                    mix(is_object ? stem(child.head) : child.label + 2, edge.is_upward ? 1 : 2);
                auto way = ways[from];
                if (from != trigger) {
                    way.words = mix(way.words, stem(from));
                    way.passes_trigger |= sentence_.words[from].is(Trait::trigger);
                    way.passes_entity |= sentence_.words[from].is(Trait::entity);
                }
                way.labels = mix(way.labels, step);
                way.last = step;
                if (way.length++ == 0) way.first = step;
                ways[edge.to] = way;
                queue.push_back(edge.to);
            }
        }
        return ways;
    }

    bool has_frame_at(Index word) const {
        return std::ranges::count(frames_, word, &Frame::word) > 0;
    }

    Features link_features(const Proposal& proposal, const Link& link, const Way& way) const {
        const auto at = proposal.word;
        const auto sense = proposal.trigger->sense;
        const bool is_cause = link.slot == Slot::cause;
        const auto family =
            mix(is_regulation(sense) ? 99 : static_cast<Hash>(sense), is_cause ? 1 : 2);
        const auto own = mix(stem(at), is_cause ? 1 : 2);
        const auto rule = link.rule == nullptr ? 0 : hash_of(link.rule->name);
        const auto* inner = triggers_[link.word];
        const Hash target =
            link.entity || inner == nullptr ? 0 : 1 + static_cast<Hash>(inner->sense);
        const bool is_chosen = link.frame != nullptr;
        const bool has_rival =
            !is_chosen && std::ranges::any_of(proposal.links, [&](const Link& other) {
                return other.frame != nullptr && (other.slot == Slot::cause) == is_cause;
            });
        const auto standing = mix(is_chosen ? 1 : 2, has_rival ? 4 : 8);
        const int offset = static_cast<int>(link.word) - static_cast<int>(at);
        const int distance =
            std::clamp(std::abs(offset) < 4 ? offset : offset / 3 + (offset < 0 ? -3 : 3), -8, 8);
        const auto tag = sentence_.tree[at].tag;

        Features features;
        features.add(is_cause, standing);
        features.add(is_cause, standing, proposal.trigger->is_guess,
                     link.rule == nullptr || link.rule->is_guess);
        features.add(family, standing);
        features.add(family, standing, target, !link.entity && has_frame_at(link.word));
        features.add(is_cause, standing, rule);
        features.add(family, rule, target == 0);
        features.add(family, rule, tag);
        features.add(own);
        features.add(own, is_chosen);
        features.add(own, tag, target == 0);
        features.add(own, rule);
        features.add(own, way.first);
        features.add(family, way.labels);
        features.add(is_cause, way.labels, tag);
        features.add(family, way.words);
        features.add(family, way.first, std::min(way.length, 3));
        features.add(is_cause, way.last, target == 0, standing);
        features.add(is_cause, std::min(way.length, 5), way.passes_trigger, way.passes_entity);
        features.add(is_cause, distance, is_chosen);
        features.add(family, stem(link.word));
        features.add(family, stem(link.word + 1));
        features.add(family, stem(link.word - 1));
        features.add(family, stem(at + 1));
        features.add(family, stem(at - 1));
        features.add(family, stem(sentence_.tree[at].head), sentence_.tree[at].label);
        features.add(family, stem(sentence_.tree[link.word].head));
        return features;
    }

    Features type_features(const Proposal& proposal) const {
        const auto at = proposal.word;
        const auto sense = proposal.trigger->sense;
        Features features;
        features.add(sense, 0);
        features.add(sense, 1);
        features.add(sense, 2);
        features.add(stem(at));
        features.add(sense, stem(at - 1));
        features.add(sense, stem(at + 1));
        features.add(sense, stem(at + 3));
        for (const auto& edge : sentence_.edges_at(at)) {
            if (!edge.is_minor) features.add_to_bag(hash_of("neighbour"), sense, stem(edge.to));
        }
        return features;
    }

    const Analysis& analysis_;
    const Sentence& sentence_;
    const Grammar& grammar_;
    std::span<const Frame> frames_;
    std::vector<const Trigger*> triggers_;
};

}  // namespace

std::vector<Proposal> proposals_in(const Analysis& analysis, Index sentence,
                                   const Grammar& grammar) {
    return Proposer(analysis, sentence, grammar).proposals();
}

}  // namespace tutti::reading
