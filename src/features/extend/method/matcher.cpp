#include "features/extend/method/matcher.hpp"

#include <algorithm>
#include <array>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

using Keys = std::vector<std::string>;

/// Collections of Boolean models put "v_" before every name.
bool has_prefix(std::string_view variable) {
    return variable.starts_with("v_");
}

/// The prefix is kept apart, since v_EGFR is not VEGFR.
std::string variable_key(std::string_view variable) {
    return has_prefix(variable) ? "v_" + gene_key(variable.substr(2)) : gene_key(variable);
}

/// The key, followed by the name's letters in their own case.
std::string cased_key(std::string name) {
    const auto key = variable_key(name);
    std::erase_if(name, [](char c) { return !is_letter(c); });
    return key.empty() ? key : key + ' ' + name;
}

std::string spelling_key(std::string_view name) {
    const auto key = gene_key(name);
    return joined(mapped(split(key, "_"), [](auto part) { return short_key(std::string(part)); }),
                  "_");
}

/// A list of numbers keeps them apart, and any other name has letters and digits only.
std::string plain_key(std::string_view name) {
    return lists_numbers(name) ? gene_key(name) : name_key(name);
}

/// The term of a gene's or a protein's id: that of the gene, if it is known. Empty for other ids,
/// which say nothing against a match.
std::string term_of_id(const std::string& given, const Ontology& ontology) {
    auto id = upper_case(given);
    if (id.starts_with("HGNC:")) return id;
    id = id.substr(0, id.find('-'));
    if (!is_uniprot_accession(id)) return {};
    References references{{"UP", id}};
    ontology.standardize(references);
    const auto gene = id_in(references, "HGNC");
    return gene.empty() ? term_of("UP", id_in(references, "UP")) : term_of("HGNC", gene);
}

/// The genes or families that an entity may be. A family's namesake gene comes before it, unless
/// the entity is said to be a family.
Keys terms_for(const Entity& entity, const Ontology& ontology) {
    const bool is_family = name_key(entity.type).ends_with("FAMILY");
    return mapped(ontology.symbols_for(entity.name, entity.id), [&](const Symbol& symbol) {
        const auto family = term_of("FPLX", symbol);
        return is_family && is_one_of(entity.id, {"", symbol}) &&
                       !ontology[Ontology::Part::names].first(family).empty()
                   ? family
                   : ontology.term_of_symbol(symbol);
    });
}

/// Real models carry ids that were copied from the wrong row. Such are those of an element that is
/// named as one gene or family, if none of their genes goes by that name.
bool has_wrong_ids(const Element& element, const Keys& ids, const Ontology& ontology) {
    const auto& name = element.identity.name.empty() ? element.variable : element.identity.name;
    const auto own = terms_for({name}, ontology);
    if (own.size() != 1) return false;
    const auto meanings = ontology[Ontology::Part::synonyms].all(short_key(name));
    bool has_known_gene = false;
    for (const auto& id : ids) {
        const auto symbol = ontology[Ontology::Part::names].first(id);
        if (symbol.empty()) continue;
        has_known_gene = true;
        if (std::ranges::count(ontology.ancestors(id), own[0]) > 0 ||
            std::ranges::any_of(meanings, [&](auto one) { return one.substr(1) == symbol; })) {
            return false;
        }
    }
    return has_known_gene;
}

/// The `term_of_id` of each of the element's ids; none if they are wrong.
Keys trusted_terms(const Element& element, const Ontology& ontology) {
    auto terms =
        mapped(element.identity.ids, [&](const auto& id) { return term_of_id(id, ontology); });
    if (has_wrong_ids(element, terms, ontology)) terms.clear();
    return terms;
}

void index_under(auto& index, const std::string& key, ElementId element) {
    if (key.empty()) return;
    auto& ids = index[key];
    if (ids.empty() || ids.back() != element) ids.push_back(element);
}

}  // namespace

std::string_view name_of(MatchedBy by) {
    constexpr auto names = std::to_array<std::string_view>(
        {"mapping", "variable", "element name", "id", "case or punctuation",
         "name, though the ids differ", "spelling", "synonym", "family", "nothing (new element)"});
    return names.at(static_cast<std::size_t>(by));
}

Matcher::Matcher(const Model& model, const Vocabulary& vocabulary)
    : vocabulary_(vocabulary), ids_of_(model.size()) {
    for (const auto& [name, element] : vocabulary.mapping) {
        mapping_by_key_[plain_key(name)].push_back(element);
    }
    auto rows = indices(model.size());
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) {
        const auto& element = model.elements[row];
        return std::pair(element.identity.ids.size(), element.variable.size());
    });
    const auto& ontology = vocabulary.ontology;
    for (const auto row : rows) {
        const auto add = [&](Index& index, const std::string& key) {
            index_under(index, key, ElementId(row));
        };
        const auto& element = model.elements[row];
        add(exact_variables_, element.variable);
        add(exact_names_, element.identity.name);
        add(cased_, cased_key(element.variable));
        add(variables_, variable_key(element.variable));
        add(names_, gene_key(element.identity.name));
        auto& genes = ids_of_[row];
        genes = trusted_terms(element, ontology);
        for (std::size_t i = 0; i < genes.size(); ++i) {
            add(ids_, upper_case(element.identity.ids[i]));
            add(ids_, genes[i]);
        }
        std::erase(genes, "");
        if (ontology.empty()) continue;
        for (const auto& name :
             {has_prefix(element.variable) ? "" : element.variable, element.identity.name}) {
            add(spellings_, spelling_key(name));
            // An alias of several genes says too little about which one the modeller meant.
            const auto terms = terms_for({name, element.identity.type}, ontology);
            if (terms.size() != 1) continue;
            add(terms_, terms.front());
            for (const auto& family : ontology.ancestors(terms.front())) add(members_, family);
        }
    }
}

/// Tries one way after another for one entity, and keeps the first that finds an element.
class Matcher::Search {
public:
    Search(const Matcher& matcher, const Entity& entity)
        : matcher_(matcher),
          ontology_(matcher.vocabulary_.ontology),
          entity_(entity),
          id_(term_of_id(entity.id, ontology_)) {}

    Hit run() && {
        by_name();
        attempt(MatchedBy::id, matcher_.ids_, {upper_case(entity_.id), id_});
        // A model that was extended before already has the variable that this entity would get.
        attempt(MatchedBy::variable, matcher_.variables_, {matcher_.new_key(entity_) + "EXT"});
        if (hit_.by != MatchedBy::nothing) return std::move(hit_);
        const auto terms = ontology_.empty() ? Keys() : terms_for(entity_, ontology_);
        attempt(MatchedBy::spelling, matcher_.spellings_, {spelling_key(entity_.name)});
        attempt(MatchedBy::synonym, matcher_.terms_, terms);
        if (hit_.by == MatchedBy::nothing && !namesakes_.empty()) {
            return {MatchedBy::name_despite_id, namesakes_};
        }
        if (terms.size() == 1) by_family(terms.front());
        return std::move(hit_);
    }

private:
    void by_name() {
        const auto& name = entity_.name;
        attempt(MatchedBy::variable, matcher_.exact_variables_, {name});
        attempt(MatchedBy::element_name, matcher_.exact_names_, {name});
        constexpr auto variant = MatchedBy::case_or_punctuation;
        attempt(variant, matcher_.cased_, {cased_key(name)});
        attempt(variant, matcher_.variables_, {variable_key(name)});
        attempt(variant, matcher_.names_, {gene_key(name)});
        if (has_prefix(name)) return;
        // Variables cannot hold the hyphen of NKX2-5, and some simply drop it.
        attempt(variant, matcher_.variables_, {plain_key(name)});
        attempt(variant, matcher_.names_, {plain_key(name)});
    }

    void by_family(const std::string& term) {
        for (const auto& family : ontology_.ancestors(term)) {
            attempt(MatchedBy::family, matcher_.terms_, {family});
        }
        attempt(MatchedBy::family, matcher_.members_, {term});
    }

    /// Whether the entity and the element have ids of one database, and none in common.
    bool ids_differ(ElementId element) const {
        const auto& ids = matcher_.ids_of_[element];
        return !id_.empty() && std::ranges::count(ids, id_) == 0 &&
               std::ranges::any_of(ids, [&](const std::string& id) { return id[0] == id_[0]; });
    }

    /// "AKT" may come with the id of any one of its members or parts.
    bool is_named_as_family() const {
        const auto terms = terms_for({entity_.name}, ontology_);
        return terms.size() == 1 && terms[0].starts_with("FPLX:");
    }

    void attempt(MatchedBy by, const Index& index, const Keys& keys) {
        if (hit_.by != MatchedBy::nothing) return;
        std::vector<ElementId> doubted;
        for (const auto& key : keys) {
            const auto found = index.find(key);
            if (found == index.end()) continue;
            for (const auto id : found->second) {
                auto& list = ids_differ(id) && !is_named_as_family() ? doubted : hit_.elements;
                if (std::ranges::count(list, id) == 0) list.push_back(id);
            }
        }
        if (!hit_.elements.empty()) hit_.by = by;
        // Accessions of unknown genes may be one gene's in two species, as in most real models.
        if (by < MatchedBy::spelling && id_.starts_with("UP:") && namesakes_.empty()) {
            namesakes_ = std::move(doubted);
        }
    }

    const Matcher& matcher_;
    const Ontology& ontology_;
    const Entity& entity_;
    std::string id_;
    Hit hit_;
    std::vector<ElementId> namesakes_;  ///< of the entity's name, but with other accessions
};

const std::optional<ElementId>* Matcher::mapped_element(const std::string& name) const {
    if (const auto own = vocabulary_.mapping.find(name); own != vocabulary_.mapping.end()) {
        return &own->second;
    }
    // A row speaks for other spellings too, unless the model or another row tells them apart.
    const auto found = mapping_by_key_.find(plain_key(name));
    if (found == mapping_by_key_.end() || exact_variables_.contains(name)) return nullptr;
    const auto& elements = found->second;
    return std::ranges::count(elements, elements[0]) == std::ssize(elements) ? elements.data()
                                                                             : nullptr;
}

Matcher::Hit Matcher::find(const Entity& entity) const {
    if (const auto* own = mapped_element(entity.name)) {
        return own->has_value() ? Hit{MatchedBy::mapping, {own->value()}} : Hit{};
    }
    return Search(*this, entity).run();
}

std::string Matcher::new_key(const Entity& entity) const {
    if (vocabulary_.ontology.empty() || mapped_element(entity.name) != nullptr) {
        return plain_key(entity.name);
    }
    const auto symbols = vocabulary_.ontology.symbols_for(entity.name, entity.id);
    return plain_key(symbols.size() == 1 ? symbols.front() : entity.name);
}

std::vector<Entity> Matcher::genes_of(const Entity& entity) const {
    // The list's id is at best that of one of its genes.
    const auto genes = mapped(listed_genes(entity.name), [&](const std::string& name) {
        return Entity{name, entity.type, "", entity.compartment};
    });
    const auto is_in_model = [&](const Entity& gene) { return find(gene).by < MatchedBy::family; };
    if (mapped_element(entity.name) != nullptr || std::ranges::none_of(genes, is_in_model)) {
        return {entity};
    }
    return find({entity.name}).by < MatchedBy::family ? std::vector{entity} : genes;
}

std::vector<Event> Matcher::with_lists_split(std::span<const Event> events) const {
    std::vector<Event> split;
    split.reserve(events.size());
    for (const auto& event : events) {
        for (const auto& regulator : genes_of(event.regulator)) {
            for (const auto& regulated : genes_of(event.regulated)) {
                auto& one = split.emplace_back(event);
                one.regulator = regulator;
                one.regulated = regulated;
            }
        }
    }
    return split;
}

}  // namespace tutti
