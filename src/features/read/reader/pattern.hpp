#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "features/read/reader/vocabulary.hpp"

namespace tutti::reading {

/// A regular expression over the arcs of a sentence and the order of its words. It is matched on
/// sets of words, without backtracking.
struct Pattern {
    enum class Kind : std::uint8_t {
        down,
        up,
        child,
        any,
        next,
        previous,
        test,
        sequence,
        choice,
        optional,
        repeat,
        ahead,
        not_ahead,
    };

    Kind kind = Kind::sequence;
    WordClass terms{};  ///< the labels of a step, or the words of a test
    TagSet tags = 0;
    std::uint32_t traits = 0;
    std::vector<std::shared_ptr<const Pattern>> parts{};

    /// Where it can lead from any of these words.
    WordSet follow(const Sentence& sentence, WordSet from) const;
    WordSet follow(const Sentence& sentence, Index word) const {
        return follow(sentence, WordSet(word));
    }
    bool holds(const Sentence& sentence, Index word) const {
        return !follow(sentence, word).empty();
    }
};

using Path = std::shared_ptr<const Pattern>;
using NamedPaths = std::map<std::string, Path, std::less<>>;

/// The notation is in docs/reading.md.
Path parse_pattern(std::string_view text, Vocabulary& vocabulary, const NamedPaths& paths);

/// Fills in the sentence's edges from its tree.
void link_words(Sentence& sentence);

}  // namespace tutti::reading
