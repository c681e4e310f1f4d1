#include "support/plain.hpp"

#include "tutti/core/collections.hpp"
#include "tutti/core/overloaded.hpp"
#include "tutti/model/dynamics.hpp"

namespace tutti::testing {
namespace {

bool holds_at(const Formula& formula, const States& states, std::size_t node, Row row) {
    const auto at = [&](std::size_t operand, Row later) { return holds_at(formula, states, operand, later); };
    const auto until = [&](double within, const auto& left, const auto& right) {
        for (Row later = row; later - row <= within; ++later) {
            if (right(later)) return true;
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
            [&](const Formula::Eventually& op) {
                return until(op.within, always, [&](Row later) { return at(op.operand, later); });
            },
            [&](const Formula::Always& op) {
                return !until(op.within, always, [&](Row later) { return !at(op.operand, later); });
            },
            [&](const Formula::Until& op) {
                return until(op.within, [&](Row later) { return at(op.left, later); },
                             [&](Row later) { return at(op.right, later); });
            },
        },
        formula.nodes[node]);
}

}  // namespace

States replay(const Model& model, std::size_t scenario, const std::vector<ElementId>& drawn) {
    const auto toggles = toggles_of(model, scenario);
    auto state = mapped(model.elements, [&](const Element& one) { return one.starts[scenario].level; });
    States states{state};
    for (const auto id : drawn) {
        if (model[id].updatable()) state[id] = next_level(model, id, state);
        for (const auto& [element, toggle] : toggles) {
            if (toggle.step == states.size()) state[element] = toggle.level;
        }
        states.push_back(state);
    }
    return states;
}

States simulate_plainly(const ExtendedModel& member, RunKey key, Row steps) {
    Schedule schedule(key, member.slots.size());
    std::vector<ElementId> drawn(member.slots.empty() ? steps : 0);
    while (drawn.size() < steps) {
        for (const auto slot : schedule.after(drawn.size(), steps)) drawn.push_back(member.slots[slot]);
    }
    return replay(member.model, key.scenario, drawn);
}

bool holds_plainly(const Formula& formula, const States& states) {
    return holds_at(formula, states, formula.nodes.size() - 1, 0);
}

}  // namespace tutti::testing
