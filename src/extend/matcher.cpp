#include "tutti/extend/matcher.hpp"

#include <algorithm>

#include "tutti/core/collections.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"

namespace tutti {

Matcher::Matcher(const Model& model) {
    // The first element to claim a key keeps it, so the most specific ones go first.
    auto rows = indices(model.size());
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) {
        const auto& element = model.elements[row];
        return std::pair(element.identity.ids.size(), element.variable.size());
    });
    for (const auto row : rows) {
        const auto& element = model.elements[row];
        variables_.emplace(name_key(element.variable), row);
        names_.emplace(name_key(element.identity.name), row);
        for (const auto& id : element.identity.ids) ids_.emplace(upper_case(id), row);
    }
}

std::optional<Matcher::Hit> Matcher::find(const Entity& entity) const {
    const auto key = name_key(entity.name);
    const auto look_up = [](const Index& index, const std::string& text, MatchedBy by) {
        const auto found = text.empty() ? index.end() : index.find(text);
        return found == index.end() ? std::nullopt : std::optional(Hit{found->second, by});
    };
    if (const auto hit = look_up(variables_, key, MatchedBy::variable)) return hit;
    if (const auto hit = look_up(names_, key, MatchedBy::element_name)) return hit;
    if (const auto hit = look_up(ids_, upper_case(entity.id), MatchedBy::id)) return hit;
    // A model that was extended before already has the variable that this entity would get.
    return look_up(variables_, key + "EXT", MatchedBy::variable);
}

}  // namespace tutti
