#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/read/reader/name_tagger.hpp"

// The steps from a paper to its events, in their order.
namespace tutti::reading {

struct Reader::Parts {
    Knowledge knowledge;
    Grammar grammar;
    Weights tags;
    Weights arcs;
    Weights labels;
    Weights names;
    Weights events;

    explicit Parts(Knowledge given);
};

/// What fills a slot: an entity, or the frame of another trigger.
struct Filler {
    Index index = 0;
    bool is_frame = false;
    Index word = 0;  ///< that names it in this sentence, which may be a pronoun
    bool is_denied = false;
};

/// An event as the sentence words it: "loss of PTEN" is a negative frame without a cause.
struct Frame {
    const Trigger* trigger = nullptr;
    Index sentence = 0;
    Index word = 0;
    std::string rule{};
    std::vector<Filler> themes{};  ///< one, except in a binding
    std::optional<Filler> cause{};
    std::optional<Index> site{};
    std::optional<Index> source{};
    std::optional<Index> destination{};
    std::optional<Index> product{};
    bool is_state = false;
    bool is_negated = false;
    bool is_refuted = false;  ///< by an outer clause, which no inner "not" can undo
    bool is_hypothesis = false;

    Sense sense() const { return trigger->sense; }
};

struct Analysis {
    std::vector<Sentence> sentences;  ///< only those with a trigger are parsed
    Reading reading;                  ///< without events
    std::vector<Frame> frames;        ///< by sentence, each after those that fill its slots
};

/// Makes one word of each name, site or mutation, and adds the entities to the reading.
Words with_entities(const Paper& paper, const MatchedPaper& matched, Index sentence,
                    const TaggedNames& tagged, const Reader::Parts& parts, Reading& reading);

/// Joins to each name its mutations, sites and labels, and the names hyphened to it.
void join_affixes(Words& words, const Paper& paper, const Grammar& grammar, Reading& reading);

/// Tags the words, makes one word of each list of names, and parses.
void parse_sentence(Sentence& sentence, const Reader::Parts& parts);

/// Adds the frames of the last sentence.
void find_frames(Analysis& analysis, const Grammar& grammar);

/// What a pronoun or a phrase like "this kinase" in the last sentence stands for, other than the
/// entities in `taken`.
std::vector<Filler> antecedents_of(Index anaphor, std::vector<Index> taken,
                                   const Analysis& analysis, const Grammar& grammar);

enum class Guesses : std::uint8_t { unwanted, wanted };

Analysis analyse(const Paper& paper, const Reader::Parts& parts, Guesses guesses);

/// Turns frames into events: simple ones lose their causes to regulations, and signs multiply.
Reading interpret(Analysis analysis, const Grammar& grammar);

/// Whether two mentions have one grounding or, lacking any, one name.
bool is_same_thing(const Entity& first, const Entity& second);

/// Makes the words from `begin` to `end` one, which is spelled as `main` is.
void fuse(Words& words, Index begin, Index end, Index main);

}  // namespace tutti::reading
