#pragma once

#include <string>
#include <vector>

#include "features/read/reader/pattern.hpp"
#include "features/read/reader/reader.hpp"

namespace tutti::reading {

/// What a trigger word says. The first eight are those of `EventKind`.
enum class Sense : std::uint8_t {
    modification,
    binding,
    translocation,
    transcription,
    amount,
    secretion,
    degradation,
    conversion,
    positive,
    negative,
    neutral,
};

constexpr bool is_regulation(Sense sense) {
    return sense >= Sense::positive;
}

enum class Slot : std::uint8_t {
    theme,
    cause,
    partner,
    members,
    site,
    source,
    destination,
    product,
};

struct Trigger {
    Sense sense = Sense::positive;
    std::string modification{};
    WordClass words{};
    Path condition{};       ///< may be null
    bool is_guess = false;  ///< only offered to the trained filter
};

/// One way from a trigger to the words that fill one of its slots.
struct Rule {
    std::string name;
    Slot slot = Slot::theme;
    std::uint32_t senses = 0;  ///< a bit for each
    Path path{};
    bool is_guess = false;
    bool is_exact = false;     ///< its words are not widened to lists and to what heads stand for
    bool makes_state = false;  ///< without a cause, the modification is a state of its theme

    bool serves(Slot wanted, Sense sense) const {
        return slot == wanted && (senses >> static_cast<unsigned>(sense) & 1U) != 0;
    }
};

struct Grammar {
    /// The classes and paths that the program asks for by name. The grammar explains each.
    struct Classes {
        WordClass abbreviations, prefixes, function_words, stop_words, verbs, noun_verbs, labels;
        WordClass figures, protein_heads, cells, domains, mutants, hyphenated, weak, plural,
            pointers, stimuli;
    };
    struct Paths {
        Path argument, cause, site, place, activity, negation, refutation, hedge, less,
            respectively;
        Path attribute, pronoun, class_noun, event_noun, rivals;
    };

    Vocabulary vocabulary;
    std::vector<Trigger> triggers;  ///< of those that fit a word, the first counts
    std::vector<Rule> rules;        ///< of those that fill a slot, the first counts
    WordClass trigger_words;
    WordClass sure_trigger_words;
    WordClass modification_words;
    Classes classes;
    Paths paths;

    /// The user's triggers and rules go before the built-in ones. Names go into the lexicon.
    Grammar(const std::vector<NamedText>& additions, Lexicon& lexicon);

    const Trigger* trigger_at(const Sentence& sentence, Index word) const;
};

}  // namespace tutti::reading
