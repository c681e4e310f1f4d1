#include "tutti/knowledge/ontology.hpp"

#include <algorithm>

#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"

namespace tutti {

std::string short_key(const std::string& name) {
    auto key = name_key(name);
    for (const std::string_view letter :
         {"ALPHA", "BETA", "GAMMA", "DELTA", "EPSILON", "ZETA", "KAPPA", "LAMBDA"}) {
        for (auto at = key.find(letter); at != std::string::npos; at = key.find(letter, at + 1)) {
            key.erase(at + 1, letter.size() - 1);
        }
    }
    return key;
}

void Ontology::add_name(const std::string& name, const Symbol& symbol, Standing standing) {
    auto& meaning = meanings_.try_emplace(short_key(name), Meaning{standing, {}}).first->second;
    if (standing < meaning.standing) meaning = {standing, {}};
    if (standing == meaning.standing && std::ranges::count(meaning.symbols, symbol) == 0) {
        meaning.symbols.push_back(symbol);
    }
}

void Ontology::add_id(const std::string& id, const Symbol& symbol) {
    ids_.emplace(upper_case(id), symbol);
}

void Ontology::add_member(const Symbol& member, const Symbol& family) {
    parents_[member].push_back(family);
}

std::vector<Symbol> Ontology::symbols_for(const std::string& name, const std::string& id) const {
    const auto key = short_key(name);
    const auto by_name = key.empty() ? meanings_.end() : meanings_.find(key);
    const auto by_id = ids_.find(upper_case(id));
    if (by_name == meanings_.end()) {
        return by_id == ids_.end() ? std::vector<Symbol>{} : std::vector{by_id->second};
    }
    // An id settles which of an alias's genes is meant.
    const auto& symbols = by_name->second.symbols;
    return by_id != ids_.end() && std::ranges::count(symbols, by_id->second) > 0
               ? std::vector{by_id->second}
               : symbols;
}

std::vector<Symbol> Ontology::families_of(const Symbol& symbol) const {
    std::vector<Symbol> found{symbol};
    for (std::size_t next = 0; next < found.size(); ++next) {
        const auto parents = parents_.find(found[next]);
        if (parents == parents_.end()) continue;
        for (const auto& parent : parents->second) {
            if (std::ranges::count(found, parent) == 0) found.push_back(parent);
        }
    }
    found.erase(found.begin());
    return found;
}

}  // namespace tutti
