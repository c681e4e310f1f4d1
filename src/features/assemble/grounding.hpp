#pragma once

#include <string_view>

#include "features/assemble/sieve.hpp"

namespace tutti {

/// The agent in each role, then its bound partners, but not theirs.
void for_each_agent_and_partner(auto& statement, auto&& visit) {
    for_each_agent(statement, [&](auto& agent) {
        visit(agent);
        for (auto& partner : agent.partners) visit(partner.agent);
    });
}

bool has_ignored_text(const Agent& agent, const Ontology& ontology);

/// By the maps of texts, and by cross-references.
void ground_agent(Agent& agent, const Ontology& ontology, const AgentsByText& whole_agents);

/// The standardised ids that the grounding map gives a text; none if it has no row.
std::optional<References> mapped_references(std::string_view text, const Ontology& ontology);

/// Grounds short names by their definitions in the evidence, and flags those that stay ambiguous.
/// Returns whether an agent changed.
bool settle_short_names(Statement& statement, const Ontology& ontology, AmbiguousNames& names);

enum class SiteCheck : std::uint8_t { valid, corrected, invalid };

SiteCheck check_sites(Statement& statement, const Ontology& ontology);

}  // namespace tutti
