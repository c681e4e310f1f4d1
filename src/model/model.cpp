#include "tutti/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "model/dynamics.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

void add_signs_in_rule(const Model& model, const Rule& rule, Sign sign,
                       std::vector<SignedRegulator>& found) {
    const auto add = [&](const Regulator& regulator, Sign direction) {
        const int top = model[regulator.element].top();
        const auto bottom = value_of(regulator, 0, top);
        for (int level = 1; level <= top; ++level) {
            // `A=1` of three levels counts as an activator: it needs A to be there.
            const auto value = value_of(regulator, level, top);
            if (value == bottom) continue;
            return found.push_back(
                {regulator.element, value > bottom ? direction : opposite(direction)});
        }
    };
    for (const auto* term : terms_in(rule)) {
        if (const auto* regulator = std::get_if<Regulator>(&term->form)) add(*regulator, sign);
        if (const auto* trend = std::get_if<Trend>(&term->form)) {
            const bool falling = trend->value_weight == Ratio{0} && trend->change_weight < Ratio{0};
            add(trend->regulator, trend->absence != falling ? opposite(sign) : sign);
        }
    }
}

void add_signs_in_table(const Model& model, const TruthTable& table,
                        std::vector<SignedRegulator>& found) {
    std::size_t stride = 1;
    for (const auto& input : table.inputs) {
        const std::size_t levels = model[input.element].levels;
        BySign<bool> acts;
        for (std::size_t entry = 0; entry < table.entries.size(); ++entry) {
            if (entry / stride % levels == 0) continue;
            const int change = table.entries[entry].level - table.entries[entry - stride].level;
            if (change != 0) acts[change > 0 ? Sign::positive : Sign::negative] = true;
        }
        for (const auto sign : both_signs) {
            if (acts[sign]) found.push_back({input.element, sign});
        }
        stride *= levels;
    }
}

}  // namespace

std::uint32_t Delays::longest() const {
    return std::max(
        {spontaneous, balancing, transitions.empty() ? 0 : std::ranges::max(transitions)});
}

void check_variable(std::string_view name) {
    if (!std::ranges::all_of(name, is_name_character) || std::ranges::none_of(name, is_letter)) {
        throw InputError(fmt::format(
            "{} cannot be a variable; use letters, digits and '_', with at least one letter",
            excerpt(name)));
    }
}

std::vector<ElementId> updatable_elements(const Model& model) {
    std::vector<ElementId> ids;
    for (std::size_t i = 0; i < model.size(); ++i) {
        if (model.elements[i].updatable()) ids.emplace_back(i);
    }
    return ids;
}

std::vector<std::string> variables_of(const Model& model) {
    return mapped(model.elements, [](const Element& element) { return element.variable; });
}

std::uint32_t usual_steps(const Model& model) {
    return std::max<std::uint32_t>(40 * updatable_elements(model).size(), 1000);
}

int commonest_levels(const Model& model) {
    std::vector<int> counts(max_levels + 1);
    for (const auto& element : model.elements) ++counts[element.levels];
    return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

std::vector<Regulator> mentions_in(const Element& element) {
    auto mentions = element.table ? element.table->inputs : std::vector<Regulator>{};
    for (const auto sign : both_signs) append(mentions, regulators_in(element.rules[sign]));
    return mentions;
}

std::vector<ElementId> regulators_of(const Element& element) {
    auto ids = mapped(mentions_in(element), [](const Regulator& one) { return one.element; });
    sort_unique(ids);
    return ids;
}

std::vector<Arc> influences_in(const Model& model) {
    std::vector<Arc> arcs;
    for (std::size_t target = 0; target < model.size(); ++target) {
        for (const auto from : regulators_of(model.elements[target])) {
            arcs.push_back({from, target});
        }
    }
    return arcs;
}

std::vector<SignedRegulator> signed_regulators_of(const Model& model, const Element& element) {
    std::vector<SignedRegulator> found;
    for (const auto sign : both_signs) add_signs_in_rule(model, element.rules[sign], sign, found);
    if (element.table) add_signs_in_table(model, *element.table, found);
    sort_unique(found);
    return found;
}

bool has_memory(const Element& element) {
    const auto is_lagged = [](const Regulator& regulator) { return regulator.lag.has_value(); };
    if (std::ranges::any_of(mentions_in(element), is_lagged)) return true;
    if (const auto& table = element.table) {
        return std::ranges::any_of(table->entries,
                                   [](const auto& entry) { return entry.delay > 0; });
    }
    const auto is_trend = [](const Term* term) {
        return std::holds_alternative<Trend>(term->form);
    };
    return element.delays.longest() > 0 || std::ranges::any_of(both_signs, [&](Sign sign) {
               return std::ranges::any_of(terms_in(element.rules[sign]), is_trend);
           });
}

}  // namespace tutti
