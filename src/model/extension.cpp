#include "tutti/model/extension.hpp"

#include <algorithm>

#include "tutti/core/collections.hpp"

namespace tutti {
namespace {

/// The notation has no OR inside an AND, so the regulator is distributed over the items.
void require_in(Rule& rule, Regulator regulator) {
    if (rule.empty()) return rule.items.push_back({{regulator}});
    for (auto& [term, initializer] : rule.items) {
        if (!std::holds_alternative<AllOf>(term.form)) term = Term{AllOf{{term}}};
        std::get<AllOf>(term.form).terms.push_back({regulator});
    }
}

}  // namespace

std::vector<ElementId> new_elements(const ModelFamily& family, const Extension& extension) {
    std::vector<ElementId> ids;
    for (const auto& edge : extension) {
        if (family.is_new(edge.regulator)) ids.push_back(edge.regulator);
        if (family.is_new(edge.target)) ids.push_back(edge.target);
    }
    sort_unique(ids);
    return ids;
}

std::vector<ElementId> new_inputs(const ModelFamily& family, const Extension& extension) {
    auto ids = new_elements(family, extension);
    std::erase_if(
        ids, [&](ElementId id) { return std::ranges::binary_search(extension, id, {}, &Edge::target); });
    return ids;
}

std::vector<ElementId> newly_updatable(const ModelFamily& family, const Extension& extension) {
    std::vector<ElementId> ids;
    for (const auto& edge : extension) {
        if (!family[edge.target].updatable()) ids.push_back(edge.target);
    }
    sort_unique(ids);
    return ids;
}

ExtendedModel extend_model(const ModelFamily& family, const Extension& extension) {
    const auto added = new_elements(family, extension);
    const auto inputs = new_inputs(family, extension);
    const auto row_of = [&](ElementId id) {
        return family.is_new(id) ? ElementId(family.baseline.size() + rank_in(added, id)) : id;
    };

    Model model = family.baseline;
    for (const auto id : added) {
        const auto& defaults = family.defaults;
        auto& element = model.elements.emplace_back(family[id]);
        element.levels = defaults.levels;
        const bool is_input = std::ranges::binary_search(inputs, id);
        element.starts.assign(family.baseline.scenarios(),
                              {is_input ? defaults.input_level : defaults.regulated_start});
    }

    const auto rule_of = [&](const Edge& edge) -> Rule& {
        return model.elements[row_of(edge.target)].rules[edge.sign];
    };
    for (const auto& edge : extension) {
        if (edge.join == Join::by_or) {
            rule_of(edge).items.push_back({{Regulator{row_of(edge.regulator)}}});
        }
    }
    for (const auto& edge : extension) {
        if (edge.join == Join::by_and) require_in(rule_of(edge), {row_of(edge.regulator)});
    }

    auto slots = updatable_elements(family.baseline);
    append(slots, mapped(newly_updatable(family, extension), row_of));
    return {std::move(model), std::move(slots)};
}

}  // namespace tutti
