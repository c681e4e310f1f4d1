#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tutti/core/collections.hpp"

namespace tutti {

/// Runs are numbered. Disjoint ranges are independent samples.
struct RunRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    void fields(auto&& visit) { visit(first, count); }
};

/// For each candidate and property, one bit for each run of a range.
class Verdicts {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    Verdicts() = default;
    Verdicts(std::size_t candidates, std::size_t properties, std::size_t runs)
        : properties_(properties),
          runs_(runs),
          words_(candidates * properties * divide_up(runs, word_bits)) {}

    std::size_t runs() const { return runs_; }

    std::span<Word> words(std::size_t candidate, std::size_t property) {
        return std::span(words_).subspan(offset(candidate, property), divide_up(runs_, word_bits));
    }
    std::span<const Word> words(std::size_t candidate, std::size_t property) const {
        return std::span(words_).subspan(offset(candidate, property), divide_up(runs_, word_bits));
    }

    bool holds(std::size_t candidate, std::size_t property, std::size_t run) const {
        return (words(candidate, property)[run / word_bits] >> run % word_bits & 1U) != 0;
    }

    std::uint64_t successes(std::size_t candidate, std::size_t property) const {
        std::uint64_t count = 0;
        for (const auto word : words(candidate, property)) count += std::popcount(word);
        return count;
    }

    bool operator==(const Verdicts&) const = default;

    void fields(auto&& visit) { visit(properties_, runs_, words_); }

private:
    std::size_t offset(std::size_t candidate, std::size_t property) const {
        return (candidate * properties_ + property) * divide_up(runs_, word_bits);
    }

    std::size_t properties_ = 0;
    std::size_t runs_ = 0;
    std::vector<Word> words_;
};

}  // namespace tutti
