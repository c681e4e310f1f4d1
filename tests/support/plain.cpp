#include "support/plain.hpp"

#include "base/core/collections.hpp"
#include "base/core/overloaded.hpp"
#include "engine/random_starts.hpp"
#include "model/dynamics.hpp"

namespace tutti::testing {
namespace {

bool holds_at(const Formula& formula, const States& states, std::size_t node, Row row) {
    const auto at = [&](std::size_t operand, Row later) {
        return holds_at(formula, states, operand, later);
    };
    const auto until = [&](Window within, const auto& left, const auto& right) {
        for (Row later = row; later - row <= within.to; ++later) {
            if (later - row >= within.from && right(later)) return true;
            if (!left(later)) return false;
        }
        return false;
    };
    const auto always = [](Row) { return true; };
    return std::visit(
        Overloaded{
            [&](const Formula::Constant& op) { return op.value; },
            [&](const Formula::Holds& op) {
                const auto& comparison = formula.comparisons[op.comparison];
                const auto level = [&](std::size_t id) -> double { return states.at(row)[id]; };
                return comparison.holds(mapped(comparison.variables, level), row);
            },
            [&](const Formula::Not& op) { return !at(op.operand, row); },
            [&](const Formula::And& op) { return at(op.left, row) && at(op.right, row); },
            [&](const Formula::Or& op) { return at(op.left, row) || at(op.right, row); },
            [&](const Formula::Next& op) { return at(op.operand, row + op.rows); },
            [&](const Formula::Eventually& op) {
                return until(op.within, always, [&](Row later) { return at(op.operand, later); });
            },
            [&](const Formula::Always& op) {
                return !until(op.within, always, [&](Row later) { return !at(op.operand, later); });
            },
            [&](const Formula::Until& op) {
                return until(
                    op.within, [&](Row later) { return at(op.left, later); },
                    [&](Row later) { return at(op.right, later); });
            },
        },
        formula.nodes[node]);
}

}  // namespace

States simulate_plainly(const ExtendedModel& member, const Protocol& protocol, std::uint64_t run,
                        Row steps) {
    const auto starts = starts_under(member.model, protocol.condition);
    const auto toggles = toggles_in(starts);
    auto state = mapped(starts, [](const Start& start) { return start.level; });
    RandomStarts(member.model, starts).draw(protocol.key(run), [&](ElementId id, Level level) {
        state[id] = level;
    });

    States states{state};
    for (Schedule schedule(protocol.key(run), member.slots.size()); states.size() <= steps;) {
        for (const auto slot : schedule.after(states.size() - 1, steps)) {
            if (!member.slots.empty() && starts[member.slots[slot]].kind != Start::Kind::pinned) {
                state[member.slots[slot]] = next_level(member.model, member.slots[slot], state);
            }
            for (const auto& [element, toggle] : toggles) {
                if (toggle.step == states.size()) state[element] = toggle.level;
            }
            states.push_back(state);
        }
    }
    return states;
}

bool holds_plainly(const Formula& formula, const States& states) {
    return holds_at(formula, states, formula.nodes.size() - 1, 0);
}

}  // namespace tutti::testing
