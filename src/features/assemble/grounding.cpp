#include "features/assemble/grounding.hpp"

#include <algorithm>
#include <array>

#include "base/core/text.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;

/// The longer first; either may be empty.
std::array<std::string, 2> texts_of(const Agent& agent) {
    std::array texts{std::string(id_in(agent.references, "TEXT")),
                     std::string(id_in(agent.references, "TEXT_NORM"))};
    if (texts[1].size() > texts[0].size()) std::swap(texts[0], texts[1]);
    return texts;
}

void keep_only_texts(References& references) {
    std::erase_if(references, [](const Reference& one) { return !one.space.starts_with("TEXT"); });
}

void replace_whole(Agent& agent, Agent replacement) {
    keep_only_texts(agent.references);
    for (const auto& [space, text] : agent.references) set_id(replacement.references, space, text);
    if (replacement.partners.empty()) replacement.partners = std::move(agent.partners);
    agent = std::move(replacement);
}

bool is_misgrounded(const Agent& agent, std::string_view text, const Ontology& ontology) {
    References wrong;
    for (const auto term : ontology[Part::misgroundings].all(text)) {
        wrong.push_back(reference_of(term));
    }
    ontology.standardize(wrong);
    return std::ranges::find_first_of(agent.references, wrong) != agent.references.end();
}

References references_in_row(std::string_view row, const Ontology& ontology) {
    References references;
    for (const auto term : split(row, "\t")) {
        if (auto reference = reference_of(term); reference.space != "TEXT") {
            references.push_back(std::move(reference));
        }
    }
    ontology.standardize(references);
    return references;
}

bool names_gene_product(const References& references) {
    return std::ranges::any_of(references, [](const Reference& one) {
        return is_one_of(one.space, {"HGNC", "UP", "FPLX"});
    });
}

/// Whether the agent's own ids outweigh the grounding map's row for its text.
bool outweighs_map(References own, const std::string& text, const References& mapped,
                   const Ontology& ontology) {
    ontology.standardize(own);
    const auto gene = ontology[Part::symbols].first(text);
    if (!gene.empty() && id_in(own, "HGNC") == gene) return id_in(mapped, "HGNC") != gene;
    // A chemical stays one, unless the map knows the text as a gene and nothing else.
    const bool is_chemical = !id_in(own, "CHEBI").empty() || !id_in(own, "PUBCHEM").empty();
    return is_chemical && names_gene_product(mapped) &&
           std::ranges::any_of(ontology[Part::groundings].all(text), [&](std::string_view row) {
               return !names_gene_product(references_in_row(row, ontology));
           });
}

/// Gives an agent without ids the gene whose symbol it has, where the map would give it another. Of
/// the proteins that succeed a retired one, takes that of the gene which the agent names.
void prefer_own_symbol(Agent& agent, const std::string& text, const Ontology& ontology) {
    if (entity_of(agent) == nullptr) {
        const auto gene = ontology[Part::symbols].first(text);
        if (!gene.empty() &&
            names_gene_product(mapped_references(text, ontology).value_or(References()))) {
            set_id(agent.references, "HGNC", gene);
        }
        return;
    }
    const auto successors =
        ontology[Part::successors].all(term_of("UP", id_in(agent.references, "UP")));
    if (successors.size() < 2) return;
    const auto named = ontology.agent_named(upper_case(agent.name));
    const auto protein = id_in(named.references, "UP");
    if (std::ranges::count(successors, protein) > 0) set_id(agent.references, "UP", protein);
}

}  // namespace

bool has_ignored_text(const Agent& agent, const Ontology& ontology) {
    return std::ranges::any_of(agent.references, [&](const Reference& one) {
        return one.space.starts_with("TEXT") &&
               !ontology[Part::ignored_texts].first(one.id).empty();
    });
}

std::optional<References> mapped_references(std::string_view text, const Ontology& ontology) {
    const auto row = ontology[Part::groundings].first(text);
    if (row.empty()) return std::nullopt;
    return references_in_row(row, ontology);
}

void ground_agent(Agent& agent, const Ontology& ontology, const AgentsByText& whole_agents) {
    const auto texts = texts_of(agent);
    for (const auto& text : texts) {
        const auto found = whole_agents.find(text);
        if (found != whole_agents.end()) return replace_whole(agent, found->second);
    }
    prefer_own_symbol(agent, texts[0], ontology);
    for (const auto& text : texts) {
        auto references = mapped_references(text, ontology);
        if (!references) continue;
        if (outweighs_map(agent.references, text, *references, ontology)) break;
        if (const auto own = id_in(agent.references, "TEXT"); !own.empty()) {
            set_id(*references, "TEXT", own);
        }
        agent.references = std::move(*references);
        return ontology.rename(agent);
    }
    ontology.standardize(agent.references);
    for (const auto& text : texts) {
        if (!is_misgrounded(agent, text, ontology)) continue;
        keep_only_texts(agent.references);
        agent.name = text;
        return;
    }
    ontology.rename(agent);
}

}  // namespace tutti
