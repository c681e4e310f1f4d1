#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "features/read/reader/reading.hpp"
#include "features/read/reader/syntax.hpp"

namespace tutti::reading {

/// A word that the grammar mentions; 0 stands for all others.
using Term = std::uint32_t;

/// Longer sentences are cut, which bounds the work on any one.
inline constexpr std::size_t max_words = 128;

/// Places in a sentence.
class WordSet {
public:
    WordSet() = default;
    explicit WordSet(std::size_t word) { add(word); }

    void add(std::size_t word) { bits_[word / 64] |= std::uint64_t{1} << word % 64; }
    bool has(std::size_t word) const { return (bits_[word / 64] >> word % 64 & 1U) != 0; }
    bool empty() const { return (bits_[0] | bits_[1]) == 0; }
    int size() const { return std::popcount(bits_[0]) + std::popcount(bits_[1]); }

    WordSet& operator|=(WordSet other) {
        bits_ = {bits_[0] | other.bits_[0], bits_[1] | other.bits_[1]};
        return *this;
    }
    WordSet operator-(WordSet other) const {
        other.bits_ = {bits_[0] & ~other.bits_[0], bits_[1] & ~other.bits_[1]};
        return other;
    }

    // A set is its own iterator: it gives up its first member at each step.
    WordSet begin() const { return *this; }
    static WordSet end() { return {}; }
    Index operator*() const {
        return bits_[0] != 0 ? std::countr_zero(bits_[0]) : 64 + std::countr_zero(bits_[1]);
    }
    void operator++() {
        auto& bits = bits_[bits_[0] != 0 ? 0 : 1];
        bits &= bits - 1;
    }
    bool operator==(const WordSet&) const = default;

private:
    std::array<std::uint64_t, 2> bits_{};
};

/// What a rule can ask about a word besides its spelling and tag, such as `[:site]`.
enum class Trait : std::uint8_t {
    entity,
    molecule,
    protein,
    process,
    site,
    location,
    cell,
    several,   ///< more than one entity
    complex,   ///< entities joined by hyphens or slashes
    lost,      ///< "Pten-/-", "siPTEN"
    antibody,  ///< "anti-PTEN"
    joined,    ///< no space comes before it
    trigger,
    regulation,
    mutation,
};

/// A token at first. Later, a name with its affixes, or a list of names, becomes one word.
struct Word {
    Span span;
    std::string text;  ///< with Greek letters spelled out, and one kind of dash
    Term form = 0;
    Term lemma = 0;
    std::uint32_t traits = 0;
    std::vector<Index> entities{};
    std::vector<Index> denied{};  ///< those of its entities that follow "but not"
    std::vector<Index> sites{};   ///< written next to the name
    std::vector<std::string> mutations{};

    bool is(Trait trait) const { return (traits >> static_cast<unsigned>(trait) & 1U) != 0; }
    void mark(Trait trait) { traits |= 1U << static_cast<unsigned>(trait); }
};

using Words = std::vector<Word>;

/// An arc, as seen from one of its ends.
struct Edge {
    std::uint8_t from = 0;
    std::uint8_t to = 0;
    bool is_upward = false;
    /// Whether it leads to or from a preposition, punctuation or the like, which `any` passes over.
    bool is_minor = false;
    Term label = 0;
};

struct Sentence {
    Words words;
    Tree tree;
    /// The tree's arcs and, named by the preposition, one from its head to its object.
    std::vector<Edge> edges{};
    std::vector<std::uint16_t> first_edge{};

    std::span<const Edge> edges_at(Index word) const {
        return std::span(edges).subspan(first_edge[word], first_edge[word + 1] - first_edge[word]);
    }
};

}  // namespace tutti::reading
