#pragma once

#include <vector>

#include "features/read/reader/grammar.hpp"

namespace tutti::reading {

struct TokenisedSentence {
    SentencePlace place;
    Words tokens;  ///< at least one, and fewer than `max_words`
};

/// Cuts a text at spaces and at every mark of punctuation, hyphens included.
Words tokens_of(std::string_view text, Span part);

/// The paper's sentences, less citations and cross-references. Given proteins are whole tokens.
std::vector<TokenisedSentence> sentences_of(const Paper& paper, const Grammar& grammar);

/// Makes two tokens of one, the first of `bytes` bytes. Only for a start that is plain ASCII.
void split_token(Words& tokens, std::size_t at, std::size_t bytes, const Vocabulary& vocabulary);

inline bool is_wordy(const Word& token) {
    const char first = token.text[0];
    return (first >= '0' && first <= '9') || (first >= 'A' && first <= 'Z') ||
           (first >= 'a' && first <= 'z');
}

inline bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

bool is_number(std::string_view text);

}  // namespace tutti::reading
