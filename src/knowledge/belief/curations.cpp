#include "knowledge/belief/curations.hpp"

#include <algorithm>

#include "base/core/text.hpp"

namespace tutti {
namespace {

std::span<const Judgement> about(std::optional<std::int64_t> mention,
                                 std::span<const Judgement> on_statement) {
    const auto [begin, end] = std::equal_range(
        on_statement.begin(), on_statement.end(), Judgement{0, mention},
        [](const Judgement& a, const Judgement& b) { return a.mention < b.mention; });
    return {begin, end};
}

}  // namespace

std::span<const Judgement> judgements_on(std::int64_t statement,
                                         std::span<const Judgement> sorted) {
    const auto [begin, end] = std::equal_range(
        sorted.begin(), sorted.end(), Judgement{statement},
        [](const Judgement& a, const Judgement& b) { return a.statement < b.statement; });
    return {begin, end};
}

bool is_confirmed(std::span<const Judgement> on_statement) {
    return std::ranges::count(on_statement, "correct", &Judgement::tag) > 0;
}

bool is_refuted(std::int64_t mention, std::span<const Judgement> on_statement) {
    const auto verdicts = about(mention, on_statement);
    return !verdicts.empty() && !is_confirmed(verdicts);
}

bool counts_as_correct(std::span<const Judgement> on_statement) {
    return std::ranges::any_of(on_statement, [&](const Judgement& one) {
        return std::ranges::all_of(about(one.mention, on_statement), [](const Judgement& other) {
            return is_one_of(other.tag, {"correct", "hypothesis", "act_vs_amt"});
        });
    });
}

}  // namespace tutti
