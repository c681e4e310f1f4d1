#pragma once

#include <optional>
#include <span>
#include <vector>

#include "features/read/reader/tokens.hpp"

namespace tutti::reading {

/// Tokens that spell a name of a lexicon.
struct Match {
    Index begin = 0;
    Index end = 0;
    Lexicon::Entry entry{};
    /// Whether the text has the case of an ordinary word, while the entry has that of a symbol.
    bool is_doubtful = false;
    References alternatives{};
};

class NameMatcher {
public:
    /// `defined` holds what the paper itself says its abbreviations mean.
    NameMatcher(const Grammar& grammar, const Lexicon& lexicon, const Lexicon& defined)
        : grammar_(grammar), lexicon_(lexicon), defined_(defined) {}

    /// The longest matches from left to right.
    std::vector<Match> all_in(const Words& tokens) const;
    std::optional<Match> longest_at(const Words& tokens, Index begin, Index limit) const;

private:
    std::optional<Match> best(const Words& tokens, Index begin, Index end,
                              const std::vector<Lexicon::Entry>& entries) const;

    const Grammar& grammar_;
    const Lexicon& lexicon_;
    const Lexicon& defined_;
};

/// An alias gets the one of its genes that the paper also names otherwise. Failing that, a short
/// one like "p18" or "RAP" is left ungrounded, since it mostly means some other gene than HGNC's.
void settle_aliases(std::vector<std::vector<Match>>& matches);

/// Splits "pSTAT5" and "siPTEN" after the prefix.
void split_prefixes(Words& tokens, const Grammar& grammar, const Lexicon& lexicon);

/// The meanings that "long form (SHORT)" and "also known as" give, for the whole paper.
Lexicon definitions_in(std::span<const TokenisedSentence> sentences, const Grammar& grammar,
                       const Knowledge& knowledge);

/// With spaces where the text has them.
std::string text_of(std::span<const Word> tokens);

}  // namespace tutti::reading
