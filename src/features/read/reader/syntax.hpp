#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "features/read/reader/linear_model.hpp"

// Parts of speech and dependency trees, in the scheme of the CRAFT treebank.
namespace tutti::reading {

inline constexpr auto tag_names = std::to_array<std::string_view>(
    {"NN",  "NNS", "NNP", "NNPS", "JJ",  "JJR", "JJS", "VB",  "VBD", "VBG",   "VBN",
     "VBP", "VBZ", "MD",  "RB",   "RBR", "RBS", "IN",  "TO",  "RP",  "DT",    "PDT",
     "CC",  "CD",  "PRP", "PRP$", "WDT", "WP",  "WP$", "WRB", "EX",  "POS",   "FW",
     "LS",  "SYM", "AFX", "HYPH", ",",   ".",   ":",   "``",  "''",  "-LRB-", "-RRB-"});

inline constexpr auto label_names = std::to_array<std::string_view>(
    {"root",      "punct",  "prep",     "pobj",     "amod", "compound", "det",       "conj",
     "cc",        "nsubj",  "nummod",   "advmod",   "dobj", "nmod",     "parataxis", "auxpass",
     "nsubjpass", "aux",    "advcl",    "appos",    "acl",  "npadvmod", "mark",      "dep",
     "acomp",     "ccomp",  "relcl",    "neg",      "meta", "poss",     "attr",      "xcomp",
     "pcomp",     "agent",  "quantmod", "oprd",     "expl", "preconj",  "case",      "prt",
     "csubj",     "predet", "dative",   "csubjpass"});

using Tag = std::uint8_t;
using Label = std::uint8_t;
using TagSet = std::uint64_t;

/// The length of the list for a name that is not in it.
constexpr Tag tag_named(std::string_view name) {
    return std::ranges::find(tag_names, name) - tag_names.begin();
}

constexpr Label label_named(std::string_view name) {
    return std::ranges::find(label_names, name) - label_names.begin();
}

consteval TagSet tags(auto... names) {
    return ((TagSet{1} << tag_named(names)) | ...);
}

inline constexpr TagSet any_tag = (TagSet{1} << tag_names.size()) - 1;

/// A word as the tagger and the parser see it. All names look alike to them, as do all numbers.
struct Node {
    Hash form = 0;
    Hash shape = 0;
    Hash prefix = 0;
    std::array<Hash, 4> suffixes{};
    TagSet allowed = any_tag;
    Tag tag = 0;
    Label label = 0;
    int head = -1;  ///< -1 for the root

    Node() = default;
    explicit Node(std::string_view text);

    bool is(TagSet set) const { return (set >> tag & 1U) != 0; }
};

using Tree = std::vector<Node>;

/// Whether a word has a capital past its start, or both letters and digits.
bool looks_like_name(std::string_view text);
/// "Xx0" for "Smad3": the kinds of character, without repeats.
Hash shape_of(std::string_view text);

void tag_words(Tree& tree, const Weights& weights);
/// The bytes of the weights.
std::string train_tagger(const std::vector<Tree>& trees);

/// Greedy arc-hybrid parsing, in time linear in the number of words.
void parse_words(Tree& tree, const Weights& arcs, const Weights& labels);

struct ParserFiles {
    std::string arcs;
    std::string labels;
};

ParserFiles train_parser(const std::vector<Tree>& trees);

}  // namespace tutti::reading
