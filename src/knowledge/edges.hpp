#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "knowledge/event.hpp"
#include "knowledge/statement.hpp"

// Statements flattened to a network, whose nodes are the agents' names without their states.
namespace tutti {

/// It points into its statement.
struct AgentEdge {
    const Agent* source;
    const Agent* target;
    std::optional<Sign> sign;  ///< of a change in activity or amount, or of a conversion
};

/// From subject to object; both ways between the members of a complex that has no more than
/// `most_members`; and from the subject of a conversion to each reactant and product.
std::vector<AgentEdge> edges_of(const Statement& statement, std::size_t most_members = 3);

/// As models write them: a UniProt id for a protein, and other ids with their prefix.
Entity entity_for(const Agent& agent);

/// Whether it has mentions, and each of them denies it.
bool is_denied(const Statement& statement);

/// The best of a statement's mentions that do not deny it.
std::vector<Citation> citations_of(const Statement& statement);

/// One for each signed edge, scored with the statement's belief.
std::vector<Event> events_of(const Statement& statement);

struct EdgeEnds {
    std::string source;
    std::string target;
    std::optional<Sign> sign{};
    bool is_binding = false;  ///< and so has a twin in the other direction

    auto operator<=>(const EdgeEnds&) const = default;
};

/// What the statements on one edge add up to.
struct EdgeSupport {
    std::size_t statements = 0;
    std::size_t mentions = 0;
    std::size_t database_mentions = 0;
    /// The highest. A general statement already has the evidence of its specific ones.
    std::optional<double> belief{};
    std::vector<Citation> citations{};
};

using FlatNetwork = std::map<EdgeEnds, EdgeSupport>;

/// Adds a statement's edges, unless it is denied. Each edge keeps its best `citations`.
void add_edges(FlatNetwork& network, const Statement& statement, std::size_t citations = 0);

}  // namespace tutti
