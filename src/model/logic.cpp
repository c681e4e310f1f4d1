#include "model/logic.hpp"

#include "base/core/collections.hpp"

namespace tutti {
namespace {

Term combined(Combination::Kind kind, std::vector<Term> terms) {
    const bool neutral = kind == Combination::Kind::all;
    Combination result{kind, {}};
    for (auto& term : terms) {
        if (term == truth_value(!neutral)) return truth_value(!neutral);
        if (term == truth_value(neutral)) continue;
        auto* inner = std::get_if<Combination>(&term.form);
        if (inner != nullptr && inner->kind == kind) {
            std::ranges::move(inner->terms, std::back_inserter(result.terms));
        } else {
            result.terms.push_back(std::move(term));
        }
    }
    if (result.terms.empty()) return truth_value(neutral);
    if (result.terms.size() == 1) return std::move(result.terms.front());
    return {std::move(result)};
}

}  // namespace

Term truth_value(bool value) {
    return {Constant{{value ? 1 : 0}}};
}

Term all_of(std::vector<Term> terms) {
    return combined(Combination::Kind::all, std::move(terms));
}

Term any_of(std::vector<Term> terms) {
    return combined(Combination::Kind::any, std::move(terms));
}

Term negation(const Term& term) {
    if (const auto* constant = std::get_if<Constant>(&term.form)) {
        return {Constant{constant->value.complement()}};
    }
    if (const auto* combination = std::get_if<Combination>(&term.form)) {
        auto negated = mapped(combination->terms, negation);
        return combination->kind == Combination::Kind::all ? any_of(std::move(negated))
                                                           : all_of(std::move(negated));
    }
    auto regulator = std::get<Regulator>(term.form);
    regulator.negated = !regulator.negated;
    return {regulator};
}

Term reaches(const Model& model, ElementId id, int level) {
    if (level <= 0 || level > model[id].top()) return truth_value(level <= 0);
    if (model[id].levels == 2) return {Regulator{id}};
    return {Regulator{id, false, Regulator::Reading::from_level, static_cast<Level>(level)}};
}

Term level_in(const Model& model, ElementId id, const std::function<bool(int)>& accepts) {
    return any_of(mapped(spans_where(model[id].levels, accepts), [&](const auto& span) {
        return all_of({reaches(model, id, span.first), negation(reaches(model, id, span.second))});
    }));
}

Term as_term(const Rule& rule) {
    return any_of(mapped(rule.items, [](const Rule::Item& item) { return item.term; }));
}

Rule target_rule(const Thresholds& thresholds) {
    const auto top = static_cast<std::int64_t>(thresholds.size());
    Rule rule;
    for (std::int64_t level = 1; level <= top; ++level) {
        rule.items.push_back({all_of({thresholds[level - 1], {Constant{{level, top}}}})});
    }
    return rule;
}

}  // namespace tutti
