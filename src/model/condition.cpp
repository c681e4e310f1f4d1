#include "model/condition.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/name_index.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

bool means_medium(std::string_view text) {
    return is_one_of(text, {"m", "med", "medium", "middle", "moderate"});
}

}  // namespace

std::vector<Start> starts_under(const Model& model, const Condition& condition) {
    auto starts =
        mapped(model.elements, [&](const Element& one) { return one.starts[condition.scenario]; });
    for (const auto& [element, level, kind] : condition.settings) {
        auto& start = starts[element];
        if (kind == Start::Kind::pinned) start = {level, kind};
        if (start.kind != Start::Kind::pinned) start = {level, kind, start.toggles};
    }
    return starts;
}

std::vector<ScheduledToggle> toggles_in(const std::vector<Start>& starts) {
    std::vector<ScheduledToggle> toggles;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        for (const auto toggle : starts[i].toggles) toggles.push_back({ElementId(i), toggle});
    }
    std::ranges::stable_sort(toggles, {}, [](const auto& next) { return next.toggle.step; });
    return toggles;
}

ElementId find_element(const Model& model, std::string_view name) {
    const auto key = gene_key(name);
    const auto find = [&](auto fits) -> std::optional<ElementId> {
        auto ids = indices(model.size());
        std::erase_if(ids,
                      [&](std::size_t id) { return key.empty() || !fits(model.elements[id]); });
        if (ids.size() > 1) {
            throw InputError(fmt::format("{} could mean '{}' or '{}'; write the exact variable",
                                         excerpt(name), model.elements[ids[0]].variable,
                                         model.elements[ids[1]].variable));
        }
        return ids.empty() ? std::nullopt : std::optional(ElementId(ids.front()));
    };
    auto id = find([&](const Element& one) { return one.variable == name; });
    if (!id) id = find([&](const Element& one) { return one.identity.file_id == name; });
    if (!id) id = find([&](const Element& one) { return gene_key(one.variable) == key; });
    if (!id) id = find([&](const Element& one) { return gene_key(one.identity.name) == key; });
    if (!id) id = find([&](const Element& one) { return gene_key(one.identity.file_id) == key; });
    if (!id) throw InputError(NameIndex(variables_of(model)).complaint(name));
    return *id;
}

Level parse_level(std::string_view text, const Element& element) {
    if (is_one_of(text, {"l", "low", "off", "false"})) return 0;
    if (means_medium(text)) {
        return static_cast<Level>(element.levels / 2);
    }
    if (is_one_of(text, {"h", "high", "on", "true"})) return static_cast<Level>(element.top());
    const auto level = parse_count(text);
    if (!level || *level > static_cast<unsigned>(element.top())) {
        throw InputError(
            fmt::format("{} is no level of '{}'; give one from 0 to {}, or low, medium "
                        "or high",
                        excerpt(text), element.variable, element.top()));
    }
    return static_cast<Level>(*level);
}

Level parse_experimental_level(std::string_view text, const Element& element) {
    if (element.levels == 2 && means_medium(text)) {
        throw InputError(
            fmt::format("'{}' has only the levels 0 and 1, and so no medium one; give one of those",
                        element.variable));
    }
    return parse_level(text, element);
}

std::vector<Setting> parse_settings(std::string_view text, const Model& model, Start::Kind kind) {
    std::vector<Setting> settings;
    for (const auto piece : split(text, ",;\n")) {
        const auto sides = split(piece, "=");
        if (sides.size() != 2) {
            throw InputError(
                fmt::format("{} sets nothing; write NAME=LEVEL, with commas between "
                            "several",
                            excerpt(piece)));
        }
        const auto id = find_element(model, sides[0]);
        const Setting setting{id, parse_experimental_level(sides[1], model[id]), kind};
        const auto earlier = std::ranges::find(settings, id, &Setting::element);
        if (earlier != settings.end() && *earlier != setting) {
            throw InputError(fmt::format("'{}' is given two levels; keep one", model[id].variable));
        }
        settings.push_back(setting);
    }
    sort_unique(settings);
    return settings;
}

std::string print_settings(const std::vector<Setting>& settings, const Model& model,
                           Start::Kind kind) {
    std::vector<std::string> texts;
    for (const auto& setting : settings) {
        if (setting.kind != kind) continue;
        texts.push_back(fmt::format("{}={}", model[setting.element].variable, setting.level));
    }
    return joined(texts, ", ");
}

}  // namespace tutti
