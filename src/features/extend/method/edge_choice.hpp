#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "features/extend/method/event_graph.hpp"

namespace tutti {

/// Edges as the user names them. An absent end stands for any.
struct EdgePattern {
    std::optional<ElementId> regulator;
    std::optional<ElementId> target;
    Sign sign = Sign::positive;
    Join join = Join::by_or;

    bool matches(const Edge& edge) const;
};

/// Reads "A -> B; C -| D (AND); E -> *". Names are variables, or as the events spell them.
std::vector<EdgePattern> parse_edge_patterns(std::string_view text, const EventGraph& graph);

/// The edges that every extension must hold, and those that it may.
struct EdgeChoice {
    Extension required;
    std::vector<Edge> usable;  ///< sorted, and without the required ones
};

enum class Contradictions : std::uint8_t { set_aside, use };

/// Whether three times as many papers report the other sign, so that this one is likely misread.
bool is_outvoted(const EventGraph& graph, const Link& link);

/// A required edge that no event reports gets a link without reports.
EdgeChoice choose_edges(EventGraph& graph, const std::vector<EdgePattern>& required,
                        const std::vector<EdgePattern>& forbidden, Contradictions contradictions);

}  // namespace tutti
