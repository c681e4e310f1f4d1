#pragma once

#include <string>
#include <vector>

#include "features/read/reader/matches.hpp"

// Finds the names of genes and proteins, whether or not a lexicon has them.
namespace tutti::reading {

/// A paper's sentences with the matches in each, which refer to `defined`.
struct MatchedPaper {
    std::vector<TokenisedSentence> sentences;
    Lexicon defined;
    std::vector<std::vector<Match>> matches;
    /// Whether the lexicon is so large that a name's absence from it says something.
    bool is_well_listed;

    MatchedPaper(const Paper& paper, const Grammar& grammar, const Knowledge& knowledge);
    MatchedPaper(const MatchedPaper&) = delete;
    MatchedPaper& operator=(const MatchedPaper&) = delete;
};

struct TaggedNames {
    std::vector<float> chances;  ///< for each token, of lying within a name
    std::vector<std::pair<Index, Index>> names;
};

std::vector<TaggedNames> tag_names_in(const MatchedPaper& paper, const Weights& weights);

struct NameExample {
    const MatchedPaper* paper;
    const std::vector<Span>* proteins;
};

/// The bytes of the weights. They serve with lexicons and without.
std::string train_name_tagger(const std::vector<NameExample>& examples);

}  // namespace tutti::reading
