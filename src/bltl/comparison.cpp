#include "bltl/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/core/scanner.hpp"

namespace tutti {
namespace {

using Kind = Comparison::Token::Kind;

double calculate(Kind operation, double left, double right) {
    if (operation == Kind::add) return left + right;
    if (operation == Kind::subtract) return left - right;
    return operation == Kind::multiply ? left * right : left / right;
}

/// Decimals are inexact in binary, yet 0.1*3 must equal 0.3.
bool nearly_equal(double left, double right) {
    constexpr double tolerance = 1e-12;
    return left == right ||
           std::abs(left - right) <=
               tolerance * std::max(1.0, std::min(std::abs(left), std::abs(right)));
}

}  // namespace

bool Comparison::uses_step() const {
    return std::ranges::find(tokens, Kind::step, &Token::kind) != tokens.end();
}

bool Comparison::holds(std::span<const double> values, double step) const {
    // At most a sum and a product wait at each level of brackets.
    std::array<double, 2 * Scanner::max_nesting + 4> stack;
    std::size_t depth = 0;
    for (const auto& token : tokens) {
        if (token.kind == Kind::number) {
            stack[depth++] = token.number;
        } else if (token.kind == Kind::variable) {
            stack[depth++] = values[token.variable];
        } else if (token.kind == Kind::step) {
            stack[depth++] = step;
        } else {
            --depth;
            stack[depth - 1] = calculate(token.kind, stack[depth - 1], stack[depth]);
        }
    }
    const double left = stack[0];
    const double right = stack[1];
    const bool equal = nearly_equal(left, right);
    switch (relation) {
        case Relation::equal:
            return equal;
        case Relation::unequal:
            return !equal;
        case Relation::less:
            return left < right && !equal;
        case Relation::at_most:
            return left < right || equal;
        case Relation::greater:
            return left > right && !equal;
        case Relation::at_least:
            return left > right || equal;
    }
    return false;
}

std::optional<std::vector<bool>> Comparison::truth_table(std::span<const int> level_counts,
                                                         std::size_t limit) const {
    if (uses_step()) return std::nullopt;
    std::size_t combinations = 1;
    for (const int count : level_counts) {
        combinations *= count;
        if (combinations > limit) return std::nullopt;
    }
    std::vector<bool> table(combinations);
    std::vector<double> values(level_counts.size());
    for (std::size_t combination = 0; combination < combinations; ++combination) {
        auto rest = combination;
        for (std::size_t i = 0; i < values.size(); rest /= level_counts[i++]) {
            values[i] = static_cast<double>(rest % level_counts[i]);
        }
        table[combination] = holds(values, 0);
    }
    return table;
}

}  // namespace tutti
