#include "bltl/formula.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/overloaded.hpp"

namespace tutti {

std::vector<Demand> demands(const Formula& formula) {
    std::vector<Demand> all(formula.nodes.size());
    for (auto node = all.size(); node-- > 0;) {
        const auto own = all[node];
        // Saturating, so that a formula past the limit is seen to be so.
        const auto later = [&](double within) {
            const double row = std::min(own.last_row + within, max_steps + 1.0);
            return Demand{static_cast<Row>(row), own.negated};
        };
        std::visit(
            Overloaded{
                [](const Formula::Constant&) {},
                [](const Formula::Holds&) {},
                [&](const Formula::Not& op) {
                    all[op.operand] = {own.last_row, !own.negated};
                },
                [&](const Formula::And& op) { all[op.left] = all[op.right] = own; },
                [&](const Formula::Or& op) { all[op.left] = all[op.right] = own; },
                [&](const Formula::Next& op) { all[op.operand] = later(op.rows); },
                [&](const Formula::Eventually& op) { all[op.operand] = later(op.within.to); },
                [&](const Formula::Always& op) { all[op.operand] = later(op.within.to); },
                [&](const Formula::Until& op) {
                    all[op.left] = all[op.right] = later(op.within.to);
                },
            },
            formula.nodes[node]);
    }
    return all;
}

std::vector<std::size_t> elements_in(const Formula& formula) {
    std::vector<std::size_t> ids;
    for (const auto& comparison : formula.comparisons) append(ids, comparison.variables);
    return ids;
}

Row horizon(const Formula& formula) {
    return std::ranges::max(demands(formula), {}, &Demand::last_row).last_row;
}

}  // namespace tutti
