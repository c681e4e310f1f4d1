#include "model/extension.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "model/logic.hpp"

namespace tutti {
namespace {

void require_in(Rule& rule, Style style, const Regulator& regulator) {
    if (rule.empty()) return rule.items.push_back({{regulator}});
    if (style == Style::target) {
        rule = {{{all_of({as_term(rule), {regulator}})}}};
        return;
    }
    // BioRECIPE has no OR or sum inside an AND, so the regulator is distributed over the items.
    const auto kind = rule.summed ? Combination::Kind::product : Combination::Kind::all;
    for (auto& [term, initializer] : rule.items) {
        const auto* combination = std::get_if<Combination>(&term.form);
        if (combination == nullptr || combination->kind != kind) {
            term = Term{Combination{kind, {term}}};
        }
        std::get<Combination>(term.form).terms.push_back({regulator});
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
    std::erase_if(ids, [&](ElementId id) {
        return std::ranges::binary_search(extension, id, {}, &Edge::target);
    });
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

Placement placement_of(const ModelFamily& family, const Edge& edge) {
    if (family.style() == Style::push) return {edge.sign, {edge.regulator}};
    return {Sign::positive,
            {edge.regulator, edge.sign == Sign::negative, Regulator::Reading::from_level, 1}};
}

std::optional<ElementId> ExtendedModel::row_of(ElementId id) const {
    const auto baseline_rows = model.size() - added.size();
    if (id < baseline_rows) return id;
    if (!std::ranges::binary_search(added, id)) return std::nullopt;
    return ElementId(baseline_rows + rank_in(added, id));
}

ExtendedModel extend_model(const ModelFamily& family, const Extension& extension) {
    ExtendedModel member{family.baseline, updatable_elements(family.baseline),
                         new_elements(family, extension)};
    auto& elements = member.model.elements;
    const auto inputs = new_inputs(family, extension);
    for (const auto id : member.added) {
        const auto& defaults = family.defaults;
        auto& element = elements.emplace_back(family[id]);
        element.levels = defaults.levels;
        element.response.style = family.style();
        const bool is_input = std::ranges::binary_search(inputs, id);
        element.starts.assign(family.baseline.scenarios(),
                              {is_input ? defaults.input_level : defaults.regulated_start});
    }

    const auto row_of = [&](ElementId id) { return member.row_of(id).value(); };
    for (const auto join : {Join::by_or, Join::by_and}) {
        for (const auto& edge : extension) {
            if (edge.join != join) continue;
            auto [sign, regulator] = placement_of(family, edge);
            regulator.element = row_of(regulator.element);
            auto& rule = elements[row_of(edge.target)].rules[sign];
            if (join == Join::by_or) rule.items.push_back({{regulator}});
            if (join == Join::by_and) require_in(rule, family.style(), regulator);
        }
    }
    append(member.slots, mapped(newly_updatable(family, extension), row_of));
    return member;
}

}  // namespace tutti
