#pragma once

#include <span>
#include <vector>

#include "tutti/engine/checker.hpp"
#include "tutti/extend/candidate.hpp"
#include "tutti/extend/event_graph.hpp"
#include "tutti/extend/options.hpp"
#include "tutti/graph/markov_clustering.hpp"

namespace tutti {

/// What a method chose, and from what.
struct Selection {
    Extension best;  ///< empty if nothing beat the baseline
    std::vector<Candidate> candidates;
    std::vector<Cluster> clusters;
    bool more_edges_would_help = false;
};

/// Takes the best move until none pays for its cost.
Selection greedy_search(Checker& checker, const EventGraph& graph, std::span<const Edge> usable,
                        const ExtendOptions& options);

/// ACCORDION (Ahmed et al. 2024): scores the clusters, and pairs of them, that form return paths.
Selection accordion(Checker& checker, const EventGraph& graph, std::span<const Edge> usable,
                    const ExtendOptions& options);

}  // namespace tutti
