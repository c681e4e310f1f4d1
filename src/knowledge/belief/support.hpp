#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/statement.hpp"

namespace tutti {

/// All that scoring needs of one piece of evidence, in a few plain bytes.
struct Mention {
    std::array<char, 26> source_letters{};  ///< the first of them, in lower case
    std::uint16_t words = 0;
    bool negated = false;
    bool names_promoter = false;
    bool is_direct = false;
    bool is_indirect = false;
    std::uint64_t paper = 0;
    std::uint64_t sentence = 0;                ///< whatever its spacing, punctuation and case
    std::array<std::uint32_t, 2> other_ids{};  ///< the paper's PMCID and DOI, if they rank lower

    std::string_view source() const { return source_letters.data(); }

    void fields(auto&& visit) {
        for (auto& letter : source_letters) visit(letter);
        visit(words, negated, names_promoter, is_direct, is_indirect, paper, sentence, other_ids[0],
              other_ids[1]);
    }
};

Mention mention_of(const Evidence& evidence);

/// Equal for two copies of one mention, of which a merged statement keeps the first.
std::uint64_t identity_of(const Evidence& evidence);

struct SourceCount {
    std::string source;
    std::uint32_t own = 0;
    std::uint32_t inherited = 0;  ///< from the statements that refine it
    std::uint32_t negated = 0;
    /// By how much the affirming and the denying mentions weigh less for sharing their papers.
    double discount = 0;
    double negated_discount = 0;

    void fields(auto&& visit) {
        visit(source, own, inherited, negated, discount, negated_discount);
    }
};

/// What a belief is computed from. The optional parts are absent where they are not known.
struct Support {
    std::vector<SourceCount> sources{};
    std::string type{};
    std::optional<double> papers{};
    std::optional<double> inherited_papers{};
    std::optional<double> promoter_share{};
    std::optional<double> mean_words{};

    void fields(auto&& visit) {
        visit(sources, type, papers, inherited_papers, promoter_share, mean_words);
    }
};

/// How the mentions of one source in one paper count.
enum class Repeats : std::uint8_t {
    count_once,  ///< each distinct sentence
    count_each,  ///< a sentence that was found again too
    by_paper,    ///< the square root of the number of distinct sentences
};

using Mentions = std::span<const Mention>;

Support support_of(std::string_view type, Mentions own, std::span<const Mentions> of_refiners,
                   Repeats repeats);

}  // namespace tutti
