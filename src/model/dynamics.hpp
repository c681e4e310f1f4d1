#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "tutti/model.hpp"

// What a rule means. Both kernels derive their tables and circuits from these functions.
namespace tutti {

/// What a regulator with the given top level contributes while it is at `level`: from 0 to 1.
Ratio value_of(const Regulator& regulator, int level, int top);

/// What an element's rules may read besides the present.
class Past {
public:
    virtual Level lagged(const Regulator& regulator) = 0;
    /// The level when the element in hand was last evaluated.
    virtual Level last_seen(ElementId id) = 0;

protected:
    ~Past() = default;
};

/// A missing rule has no score.
using RuleScores = BySign<std::optional<Ratio>>;

/// Without a `past`, the state is taken to have lasted for ever.
RuleScores rule_scores(const Model& model, ElementId id, std::span<const Level> state,
                       Past* past = nullptr);

/// The place in an element's truth table that applies.
std::size_t table_entry(const Model& model, ElementId id, std::span<const Level> state,
                        Past* past = nullptr);

/// What scores ask of an element in the push style.
struct Push {
    enum class Cause : std::uint8_t { up, down, balance, spontaneous };

    Cause cause;
    int move;  ///< before clamping; 0 if that behaviour is switched off
};

Push push_for(const Response& response, int top, const RuleScores& scores);

/// The level that the rule of an element in the target style asks for.
Level target_level(const Model& model, ElementId id, std::span<const Level> state);

/// The level that an updatable element takes when it is drawn in `state`, delays aside.
Level next_level(const Model& model, ElementId id, std::span<const Level> state);

enum class Bound : std::uint8_t { lower, upper };

/// The levels from `low` to `high`.
struct LevelRange {
    Level low = 0;
    Level high = 0;

    bool is_fixed() const { return low == high; }
    bool contains(Level level) const { return low <= level && level <= high; }
    bool operator==(const LevelRange&) const = default;
};

inline LevelRange hull_of(LevelRange a, LevelRange b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

/// The levels that an updatable element is drawn toward while every element stays within its range.
/// Each mention of a regulator is bounded by itself, so the result may be wider than the truth.
LevelRange attracting_levels(const Model& model, ElementId id, std::span<const LevelRange> ranges);

/// Throws if the rule's scores could outgrow exact arithmetic.
void check_precision(const Rule& rule, const Model& model);

}  // namespace tutti
