#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/core/collections.hpp"
#include "model/dynamics.hpp"
#include "model/logic.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_tabulated_states = 1U << 16U;

/// Past this many conjunctions a rule is left nested, not multiplied out.
constexpr std::size_t most_conjunctions = 200;

/// Where a term of a logical rule over Boolean readings scores `threshold` or more.
Term scoring(const Model& model, const Term& term, Ratio threshold) {
    const auto each = [&](const std::vector<Term>& terms) {
        return mapped(terms, [&](const Term& inner) { return scoring(model, inner, threshold); });
    };
    if (const auto* constant = std::get_if<Constant>(&term.form)) {
        return truth_value(constant->value >= threshold);
    }
    if (const auto* combination = std::get_if<Combination>(&term.form)) {
        const auto terms = each(combination->terms);
        return combination->kind == Combination::Kind::all ? all_of(terms) : any_of(terms);
    }
    if (const auto* pair = std::get_if<NecessaryPair>(&term.form)) {
        const auto necessary = each(pair->necessary);
        const auto enhancer = any_of(each(pair->enhancers));
        if (enhancer == truth_value(true)) return any_of(necessary);
        return any_of({all_of(necessary), all_of({any_of(necessary), enhancer})});
    }
    const auto& regulator = std::get<Regulator>(term.form);
    return level_in(model, regulator.element, [&](int level) {
        return value_of(regulator, level, model[regulator.element].top()) >= threshold;
    });
}

bool scores_only_0_or_1(const Model& model, const Rule& rule) {
    return is_logical(rule) && std::ranges::all_of(terms_in(rule), [&](const Term* term) {
               if (const auto* constant = std::get_if<Constant>(&term->form)) {
                   return constant->value.denominator == 1;
               }
               const auto* regulator = std::get_if<Regulator>(&term->form);
               return regulator == nullptr || regulator->reading != Regulator::Reading::value ||
                      model[regulator->element].levels == 2;
           });
}

/// For a Boolean element whose scores are 0 or 1. It keeps the rules' own shape.
Term boolean_successor(const Model& model, ElementId id) {
    const auto& element = model[id];
    const auto self = reaches(model, id, 1);
    BySign<Term> active;
    RuleScores idle;
    for (const auto sign : both_signs) {
        auto initializers = element.rules[sign];
        std::erase_if(initializers.items, [](const Rule::Item& item) { return !item.initializer; });
        const auto gate =
            initializers.empty() ? truth_value(true) : any_of({self, as_term(initializers)});
        active[sign] = scoring(model, all_of({gate, as_term(element.rules[sign])}), Ratio{1});
        if (!element.rules[sign].empty()) idle[sign] = Ratio{0};
    }
    const auto wins = all_of({active.positive, negation(active.negative)});
    const auto not_losing = any_of({active.positive, negation(active.negative)});
    const int on_tie = push_for(element.response, 1, idle).move;
    if (on_tie == 0) return any_of({wins, all_of({self, not_losing})});
    return on_tie > 0 ? not_losing : wins;
}

/// A decision tree over `inputs` for a table in which the first input changes fastest.
Term decide(const Model& model, std::span<const ElementId> inputs, std::span<const Level> table,
            int level) {
    const auto reached = [&](Level next) { return next >= level; };
    if (std::ranges::all_of(table, reached)) return truth_value(true);
    if (std::ranges::none_of(table, reached)) return truth_value(false);

    const auto id = inputs.back();
    const auto part = table.size() / model[id].levels;
    const auto branches = mapped(indices(model[id].levels), [&](std::size_t i) {
        return decide(model, inputs.first(inputs.size() - 1), table.subspan(i * part, part), level);
    });
    std::vector<Term> cases;
    for (auto branch = branches.begin(); branch != branches.end(); ++branch) {
        if (std::find(branches.begin(), branch, *branch) != branch) continue;
        cases.push_back(
            all_of({level_in(model, id, [&](int i) { return branches[i] == *branch; }), *branch}));
    }
    return any_of(std::move(cases));
}

/// For any other element: tries every combination of its regulators' levels.
Thresholds tabulated_thresholds(const Model& model, ElementId id) {
    auto inputs = regulators_of(model[id]);
    inputs.push_back(id);
    sort_unique(inputs);
    std::size_t states = 1;
    for (const auto input : inputs) {
        states *= model[input].levels;
        if (states > most_tabulated_states) {
            throw InputError("its rules weigh too many regulators to list every case");
        }
    }
    std::vector<Level> state(model.size());
    const auto table = mapped(indices(states), [&](std::size_t rest) {
        for (const auto input : inputs) {
            state[input] = static_cast<Level>(rest % model[input].levels);
            rest /= model[input].levels;
        }
        const auto next = next_level(model, id, state);
        if (std::abs(next - state[id]) > 1) {
            throw InputError("it can move several levels in one update");
        }
        return next;
    });
    Thresholds thresholds;
    for (int level = 1; level <= model[id].top(); ++level) {
        thresholds.push_back(decide(model, inputs, table, level));
    }
    return thresholds;
}

/// BioRECIPE has "A=k" but no "A is at least k".
Term in_exact_levels(const Model& model, const Term& term) {
    if (const auto* combination = std::get_if<Combination>(&term.form)) {
        const auto terms = mapped(combination->terms,
                                  [&](const Term& inner) { return in_exact_levels(model, inner); });
        return combination->kind == Combination::Kind::all ? all_of(terms) : any_of(terms);
    }
    const auto* regulator = std::get_if<Regulator>(&term.form);
    if (regulator == nullptr || regulator->reading != Regulator::Reading::from_level) return term;
    std::vector<Term> excluded;
    const int top = model[regulator->element].top();
    for (int level = 0; level <= top; ++level) {
        if (value_of(*regulator, level, top) == Ratio{1}) continue;
        excluded.push_back({Regulator{regulator->element, true, Regulator::Reading::at_level,
                                      static_cast<Level>(level)}});
    }
    return all_of(std::move(excluded));
}

/// The terms of an OR of ANDs, as far as they stay few.
std::vector<Term> alternatives_of(const Term& term) {
    const auto* combination = std::get_if<Combination>(&term.form);
    if (combination == nullptr) return {term};
    std::vector<Term> alternatives;
    if (combination->kind == Combination::Kind::any) {
        for (const auto& inner : combination->terms) append(alternatives, alternatives_of(inner));
        return alternatives;
    }
    alternatives.push_back(truth_value(true));
    for (const auto& inner : combination->terms) {
        const auto choices = alternatives_of(inner);
        if (alternatives.size() * choices.size() > most_conjunctions) return {term};
        std::vector<Term> longer;
        for (auto& so_far : alternatives) {
            for (const auto& choice : choices) longer.push_back(all_of({so_far, choice}));
        }
        alternatives = std::move(longer);
    }
    return alternatives;
}

Rule push_rule(const Model& model, const Term& term) {
    return {mapped(alternatives_of(in_exact_levels(model, term)),
                   [](const Term& one) { return Rule::Item{one}; })};
}

}  // namespace

Thresholds thresholds_of(const Model& model, ElementId id) {
    const auto& element = model[id];
    if (has_memory(element)) throw InputError("it has delays or trends");
    if (element.response.style == Style::target) {
        Thresholds thresholds;
        for (int level = 1; level <= element.top(); ++level) {
            thresholds.push_back(
                scoring(model, as_term(element.rules.positive), {level, element.top()}));
        }
        return thresholds;
    }
    const bool boolean = element.levels == 2 && !element.table &&
                         scores_only_0_or_1(model, element.rules.positive) &&
                         scores_only_0_or_1(model, element.rules.negative);
    return boolean ? Thresholds{boolean_successor(model, id)} : tabulated_thresholds(model, id);
}

Element in_push_style(const Model& model, ElementId id) {
    auto element = model[id];
    if (element.response.style == Style::push) return element;
    element.response = {};
    if (!element.updatable()) return element;

    const auto thresholds = thresholds_of(model, id);
    if (element.levels == 2) {
        element.rules.positive = push_rule(model, thresholds.front());
        return element;
    }
    BySign<std::vector<Term>> cases;
    for (int level = 0; level <= element.top(); ++level) {
        const Term here{
            Regulator{id, false, Regulator::Reading::at_level, static_cast<Level>(level)}};
        if (level < element.top()) cases.positive.push_back(all_of({here, thresholds[level]}));
        if (level > 0) cases.negative.push_back(all_of({here, negation(thresholds[level - 1])}));
    }
    for (const auto sign : both_signs) element.rules[sign] = push_rule(model, any_of(cases[sign]));
    element.response = {.increment = {0}, .balancing = Balancing::hold};
    return element;
}

}  // namespace tutti
