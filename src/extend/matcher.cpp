#include "tutti/extend/matcher.hpp"

#include <algorithm>

#include "tutti/core/collections.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

/// Collections of Boolean models put "v_" before every name.
bool has_prefix(std::string_view variable) {
    return variable.starts_with("v_");
}

/// The prefix is kept apart, since v_EGFR is not VEGFR.
std::string variable_key(std::string_view variable) {
    return has_prefix(variable) ? "v_" + name_key(variable.substr(2)) : name_key(variable);
}

}  // namespace

Matcher::Matcher(const Model& model, const Vocabulary& vocabulary) : vocabulary_(vocabulary) {
    auto rows = indices(model.size());
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) {
        const auto& element = model.elements[row];
        return std::pair(element.identity.ids.size(), element.variable.size());
    });
    const auto& ontology = vocabulary.ontology;
    for (const auto row : rows) {
        const auto add = [&](Index& index, const std::string& key) {
            if (key.empty()) return;
            auto& ids = index[key];
            if (ids.empty() || ids.back() != row) ids.emplace_back(row);
        };
        const auto& element = model.elements[row];
        add(variables_, variable_key(element.variable));
        add(names_, name_key(element.identity.name));
        for (const auto& id : element.identity.ids) add(ids_, upper_case(id));
        if (ontology.empty()) continue;
        for (const auto& name :
             {has_prefix(element.variable) ? "" : element.variable, element.identity.name}) {
            add(spellings_, short_key(name));
            // An alias of several genes says too little about which one the modeller meant.
            const auto symbols = ontology.symbols_for(name);
            if (symbols.size() != 1) continue;
            add(symbols_, symbols.front());
            for (const auto& family : ontology.families_of(symbols.front())) add(members_, family);
        }
    }
}

Matcher::Hit Matcher::find(const Entity& entity) const {
    const auto key = name_key(entity.name);
    if (const auto own = vocabulary_.mapping.find(key); own != vocabulary_.mapping.end()) {
        return own->second ? Hit{MatchedBy::mapping, {*own->second}} : Hit{};
    }

    Hit hit;
    const auto attempt = [&](MatchedBy by, const Index& index,
                             const std::vector<std::string>& keys) {
        if (hit.by != MatchedBy::nothing) return;
        for (const auto& one : keys) {
            const auto found = index.find(one);
            if (found == index.end()) continue;
            hit.by = by;
            for (const auto id : found->second) {
                if (std::ranges::count(hit.elements, id) == 0) hit.elements.push_back(id);
            }
        }
    };
    attempt(MatchedBy::variable, variables_, {variable_key(entity.name)});
    attempt(MatchedBy::element_name, names_, {key});
    attempt(MatchedBy::id, ids_, {upper_case(entity.id)});
    // A model that was extended before already has the variable that this entity would get.
    attempt(MatchedBy::variable, variables_, {new_key(entity) + "EXT"});

    const auto& ontology = vocabulary_.ontology;
    if (hit.by != MatchedBy::nothing || ontology.empty()) return hit;
    const auto symbols = ontology.symbols_for(entity.name, entity.id);
    attempt(MatchedBy::spelling, spellings_, {short_key(entity.name)});
    attempt(MatchedBy::synonym, symbols_, symbols);
    if (symbols.size() != 1) return hit;
    for (const auto& family : ontology.families_of(symbols.front())) {
        attempt(MatchedBy::family, symbols_, {family});
    }
    attempt(MatchedBy::family, members_, symbols);
    return hit;
}

std::string Matcher::new_key(const Entity& entity) const {
    auto key = name_key(entity.name);
    if (vocabulary_.ontology.empty() || vocabulary_.mapping.contains(key)) return key;
    const auto symbols = vocabulary_.ontology.symbols_for(entity.name, entity.id);
    return symbols.size() == 1 ? name_key(symbols.front()) : key;
}

}  // namespace tutti
