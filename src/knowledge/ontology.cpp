#include "knowledge/ontology.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/core/gene_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

std::vector<Symbol> family_names(const auto& terms) {
    std::vector<Symbol> names;
    for (const auto& term : terms) {
        if (auto [space, id] = reference_of(term); space == "FPLX") names.push_back(std::move(id));
    }
    return names;
}

std::string_view without_isoform(std::string_view space, std::string_view id) {
    return space == "UP" ? id.substr(0, id.find('-')) : id;
}

/// An entry may have been split by species, or among genes. Empty if the term is not retired, or if
/// several human proteins succeed it.
std::string_view successor_of(const std::string& term, const Ontology& ontology) {
    auto successors = ontology[Ontology::Part::successors].all(term);
    if (successors.empty()) return {};
    const auto first = successors.front();
    if (successors.size() == 1) return first;
    std::erase_if(successors, [&](std::string_view id) {
        return ontology[Ontology::Part::organisms].first(id) != "9606";
    });
    if (successors.empty()) return first;
    return successors.size() == 1 ? successors.front() : std::string_view();
}

}  // namespace

std::string term_of(std::string_view space, std::string_view id) {
    std::string term(space);
    term += ':';
    term += id;
    return term;
}

Reference reference_of(std::string_view term) {
    const auto colon = term.find(':');
    return {std::string(term.substr(0, colon)), std::string(term.substr(colon + 1))};
}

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

struct Ontology::Parts {
    std::function<TextIndex(const Ontology&, Part)> load;
    std::recursive_mutex loading;
    std::array<std::atomic<bool>, part_names.size()> is_loaded{};
    std::array<TextIndex, part_names.size()> indexes;
};

Ontology::Ontology()
    : Ontology([](const Ontology& /*ontology*/, Part /*part*/) { return TextIndex(); }) {}

Ontology::Ontology(std::function<TextIndex(const Ontology&, Part)> load)
    : parts_(std::make_shared<Parts>()) {
    parts_->load = std::move(load);
}

const TextIndex& Ontology::operator[](Part part) const {
    const auto i = static_cast<std::size_t>(part);
    if (!parts_->is_loaded[i]) {
        const std::lock_guard lock(parts_->loading);
        if (!parts_->is_loaded[i]) parts_->indexes[i] = parts_->load(*this, part);
        parts_->is_loaded[i] = true;
    }
    return parts_->indexes[i];
}

std::vector<std::string> Ontology::reachable(Part links, std::string_view term) const {
    const auto& index = (*this)[links];
    std::vector<std::string> found;
    const auto follow = [&](const std::vector<std::string_view>& targets) {
        for (const auto target : targets) {
            if (target != term && std::ranges::count(found, target) == 0) {
                found.emplace_back(target);
            }
        }
    };
    follow(index.all(term));
    for (std::size_t followed = 0; followed < found.size();) follow(index.all(found[followed++]));
    return found;
}

std::vector<std::string> Ontology::ancestors(std::string_view term) const {
    return reachable(Part::parents, term);
}

void Ontology::standardize(References& references) const {
    for (const auto& [space, given] : References(references)) {
        if (space.starts_with("TEXT")) continue;
        auto term = term_of(space, without_isoform(space, given));
        if (const auto now = successor_of(term, *this); !now.empty()) {
            term = term_of(space, now);
            if (id_in(references, space) == given) set_id(references, space, now);
        }
        auto terms = reachable(Part::cross_references, term);
        std::ranges::sort(terms);
        std::string last_space;
        for (const auto& reached : terms) {
            auto [other, id] = reference_of(reached);
            // A gene may make several proteins, and the one that was given stays.
            const auto held = without_isoform(other, id_in(references, other));
            if (other != last_space &&
                (held.empty() || (rank_of_namespace(space) < rank_of_namespace(other) &&
                                  !std::ranges::binary_search(terms, term_of(other, held))))) {
                set_id(references, other, id);
            }
            last_space = std::move(other);
        }
    }
}

void Ontology::rename(Agent& agent) const {
    const auto* entity = entity_of(agent);
    if (entity == nullptr) return;
    const auto name = (*this)[Part::names].first(term_of(entity->space, entity->id));
    if (!name.empty()) agent.name = name;
}

std::string Ontology::term_of_symbol(std::string_view symbol) const {
    if (const auto id = (*this)[Part::symbols].first(symbol); !id.empty()) {
        return term_of("HGNC", id);
    }
    // FamPlex lists members by symbol, which stands in for the id where HGNC's table is not given.
    for (const auto* space : {"SYMBOL", "FPLX"}) {
        if (auto term = term_of(space, symbol); !(*this)[Part::names].first(term).empty()) {
            return term;
        }
    }
    return {};
}

Agent Ontology::agent_named(std::string_view name) const {
    Agent agent{std::string(name)};
    auto term = term_of_symbol(name);
    if (term.empty()) {
        const auto former = (*this)[Part::former_symbols].all(name);
        if (former.size() != 1) return agent;
        term = term_of("HGNC", former.front());
    }
    if (!term.starts_with("SYMBOL")) agent.references.push_back(reference_of(term));
    standardize(agent.references);
    rename(agent);
    return agent;
}

Symbol Ontology::symbol_with_id(const std::string& id) const {
    auto term = upper_case(id);
    if (!term.starts_with("HGNC:")) {
        References references{{"UP", term}};
        standardize(references);
        term = term_of("HGNC", id_in(references, "HGNC"));
    }
    return Symbol((*this)[Part::names].first(term));
}

std::vector<Symbol> Ontology::symbols_for(const std::string& name, const std::string& id) const {
    auto meanings = (*this)[Part::synonyms].all(short_key(name));
    // The keys run numbers together, but CDK1/2 is no single gene, and CDK12 is not that pair.
    const bool is_list = lists_numbers(name);
    std::erase_if(meanings, [&](std::string_view meaning) {
        const auto symbol = meaning.substr(1);
        if (gene_key(symbol) == gene_key(name)) return false;
        return is_list ? !term_of_symbol(symbol).starts_with("FPLX:")
                       : name_key(symbol) == name_key(name) && lists_numbers(symbol);
    });
    std::vector<Symbol> symbols;
    for (const auto meaning : meanings) {
        if (meaning[0] == std::ranges::min(meanings)[0]) symbols.emplace_back(meaning.substr(1));
    }
    const auto by_id = id.empty() || is_list ? Symbol() : symbol_with_id(id);
    if (by_id.empty()) return symbols;
    // An id settles which of a name's genes is meant, and rules out those that do not hold it.
    if (symbols.empty() || std::ranges::count(symbols, by_id) > 0) return {by_id};
    const auto families = families_of(by_id);
    std::erase_if(symbols, [&](const Symbol& symbol) {
        return std::ranges::count(families, symbol) == 0 ||
               !term_of_symbol(symbol).starts_with("FPLX:");
    });
    return symbols;
}

std::vector<Symbol> Ontology::parents_of(const Symbol& symbol) const {
    return family_names((*this)[Part::parents].all(term_of_symbol(symbol)));
}

std::vector<Symbol> Ontology::families_of(const Symbol& symbol) const {
    return family_names(ancestors(term_of_symbol(symbol)));
}

}  // namespace tutti
