#include "tutti/model/model.hpp"

#include <algorithm>

#include "tutti/core/collections.hpp"
#include "tutti/core/overloaded.hpp"

namespace tutti {
namespace {

void collect_regulators(const Term& term, std::vector<Regulator>& found) {
    const auto collect_all = [&](const std::vector<Term>& terms) {
        for (const auto& inner : terms) collect_regulators(inner, found);
    };
    std::visit(Overloaded{
                   [&](const Regulator& regulator) { found.push_back(regulator); },
                   [&](const AllOf& all) { collect_all(all.terms); },
                   [&](const NecessaryPair& pair) {
                       collect_all(pair.necessary);
                       collect_all(pair.enhancers);
                   },
               },
               term.form);
}

}  // namespace

std::vector<Regulator> regulators_in(const Rule& rule) {
    std::vector<Regulator> found;
    for (const auto& item : rule.items) collect_regulators(item.term, found);
    return found;
}

std::vector<ElementId> regulators_of(const Element& element) {
    std::vector<ElementId> ids;
    for (const auto sign : both_signs) {
        for (const auto& regulator : regulators_in(element.rules[sign])) {
            ids.push_back(regulator.element);
        }
    }
    sort_unique(ids);
    return ids;
}

std::vector<Arc> influences_in(const Model& model) {
    std::vector<Arc> arcs;
    for (std::size_t target = 0; target < model.size(); ++target) {
        for (const auto from : regulators_of(model.elements[target])) arcs.push_back({from, target});
    }
    return arcs;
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

int commonest_levels(const Model& model) {
    std::vector<int> counts(max_levels + 1);
    for (const auto& element : model.elements) ++counts[element.levels];
    return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

std::vector<ScheduledToggle> toggles_of(const Model& model, std::size_t scenario) {
    std::vector<ScheduledToggle> toggles;
    for (std::size_t i = 0; i < model.size(); ++i) {
        for (const auto toggle : model.elements[i].starts[scenario].toggles) {
            toggles.push_back({ElementId(i), toggle});
        }
    }
    std::ranges::stable_sort(toggles, {}, [](const auto& next) { return next.toggle.step; });
    return toggles;
}

}  // namespace tutti
