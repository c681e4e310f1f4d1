#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tutti {

/// The atom of a formula: two arithmetic expressions over levels, and a relation between them.
struct Comparison {
    enum class Relation : std::uint8_t { equal, unequal, less, at_most, greater, at_least };

    struct Token {
        enum class Kind : std::uint8_t { number, variable, step, add, subtract, multiply, divide };

        Kind kind = Kind::number;
        double number = 0;
        std::uint32_t variable = 0;  ///< an index into `variables`

        void fields(auto&& visit) { visit(kind, number, variable); }
    };

    /// The left expression and then the right one, in postfix order.
    std::vector<Token> tokens;
    Relation relation = Relation::equal;
    /// Places in the list of names that the formula was read against, each once.
    std::vector<std::size_t> variables;

    bool uses_step() const;

    /// `values` runs parallel to `variables`.
    bool holds(std::span<const double> values, double step) const;

    /// The verdict for each combination of levels, the first variable changing fastest. Absent if
    /// it depends on the step too, or if there are more combinations than `limit`.
    std::optional<std::vector<bool>> truth_table(std::span<const int> level_counts,
                                                 std::size_t limit) const;

    void fields(auto&& visit) { visit(tokens, relation, variables); }
};

}  // namespace tutti
