#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/core/collections.hpp"

namespace tutti {

/// Runs are numbered. Disjoint ranges are independent samples.
struct RunRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    void fields(auto&& visit) { visit(first, count); }
};

/// What a run can show of a property. The last two are for settled levels only.
enum class Finding : std::uint8_t { holds, oscillates, unsettled };
inline constexpr std::array all_findings{Finding::holds, Finding::oscillates, Finding::unsettled};

/// For each candidate, property and finding, one bit for each run of a range.
class Verdicts {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    Verdicts() = default;
    /// It has room for the first few `findings`; the others are never true.
    Verdicts(std::size_t candidates, std::size_t properties, std::size_t runs,
             std::size_t findings = 1)
        : properties_(properties),
          findings_(findings),
          runs_(runs),
          words_(candidates * properties * findings * divide_up(runs, word_bits)) {}

    std::size_t runs() const { return runs_; }
    std::span<const Finding> findings() const { return std::span(all_findings).first(findings_); }

    std::span<Word> words(std::size_t candidate, std::size_t property, Finding finding) {
        return std::span(words_).subspan(offset(candidate, property, finding), word_count());
    }
    std::span<const Word> words(std::size_t candidate, std::size_t property,
                                Finding finding) const {
        if (static_cast<std::size_t>(finding) >= findings_) return {};
        return std::span(words_).subspan(offset(candidate, property, finding), word_count());
    }

    bool holds(std::size_t candidate, std::size_t property, std::size_t run,
               Finding finding = Finding::holds) const {
        const auto bits = words(candidate, property, finding);
        return !bits.empty() && (bits[run / word_bits] >> run % word_bits & 1U) != 0;
    }

    std::uint64_t count(std::size_t candidate, std::size_t property,
                        Finding finding = Finding::holds) const {
        std::uint64_t count = 0;
        for (const auto word : words(candidate, property, finding)) count += std::popcount(word);
        return count;
    }

    bool operator==(const Verdicts&) const = default;

    void fields(auto&& visit) { visit(properties_, findings_, runs_, words_); }

private:
    std::size_t word_count() const { return divide_up(runs_, word_bits); }

    std::size_t offset(std::size_t candidate, std::size_t property, Finding finding) const {
        const auto list = (candidate * properties_ + property) * findings_;
        return (list + static_cast<std::size_t>(finding)) * word_count();
    }

    std::size_t properties_ = 0;
    std::size_t findings_ = 1;
    std::size_t runs_ = 0;
    std::vector<Word> words_;
};

}  // namespace tutti
