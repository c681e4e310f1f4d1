#pragma once

#include <cstddef>
#include <string>

#include "support/program.hpp"

// Scores of `tutti read` on the reference sentences, taken from the files that it writes.
namespace tutti::testing {

/// `--resources` for the reference lexicons and ontology.
Arguments reading_resources();

struct Share {
    std::size_t part = 0;
    std::size_t whole = 0;

    void add(bool counts) {
        part += counts ? 1 : 0;
        ++whole;
    }
    double percent() const {
        return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    }
};

struct SentenceScores {
    Share expectations;  ///< present, absent and none
    Share counts;
};

SentenceScores score_test_sentences();

struct JudgedScores {
    Share right_kept;
    Share wrong_repeated;
};

/// With `by_sign`, activating and increasing count as one type, as do inhibiting and decreasing.
JudgedScores score_judged_sentences(bool by_sign);

}  // namespace tutti::testing
