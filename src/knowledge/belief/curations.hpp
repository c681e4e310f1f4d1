#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "knowledge/belief/support.hpp"

namespace tutti {

/// A curator's verdict on one mention or, without a source hash, on a whole statement.
struct Judgement {
    std::int64_t statement = 0;
    std::optional<std::int64_t> mention{};
    std::string tag{};  ///< "correct", or a word for what is wrong

    auto operator<=>(const Judgement&) const = default;
    void fields(auto&& visit) { visit(statement, mention, tag); }
};

/// Those about one statement, from a sorted list.
std::span<const Judgement> judgements_on(std::int64_t statement, std::span<const Judgement> sorted);

/// Whether some curator called it, or one of its mentions, correct.
bool is_confirmed(std::span<const Judgement> on_statement);
/// Whether a mention has been judged, and by nobody called correct.
bool is_refuted(std::int64_t mention, std::span<const Judgement> on_statement);

/// The label that the INDRA paper trains on: some mention is right in the eyes of all its curators,
/// where a hypothesis, or activity taken for amount, passes as right.
bool counts_as_correct(std::span<const Judgement> on_statement);

/// So many statements with this support, of which so many are correct.
struct CuratedCase {
    Support support;
    std::uint32_t correct = 0;
    std::uint32_t total = 1;

    void fields(auto&& visit) { visit(support, correct, total); }
};

}  // namespace tutti
