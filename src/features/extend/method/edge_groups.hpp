#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/graph/markov_clustering.hpp"
#include "features/extend/method/event_graph.hpp"
#include "model/extension.hpp"

namespace tutti {

/// A group is added whole, so of an edge reported with both signs it takes the better supported
/// sign, and on a tie neither. `edges` is sorted.
std::vector<Edge> without_disputed(const EventGraph& graph, std::span<const Edge> edges);

/// Clusters the baseline's edges together with the given ones.
std::vector<Cluster> cluster_elements(const ModelFamily& family, std::span<const Edge> edges,
                                      double inflation);

/// Gives each edge to the earlier of its ends' clusters. Clusters that get none leave no group.
std::vector<Extension> group_edges(std::span<const Cluster> clusters, std::span<const Edge> edges);

std::vector<Arc> arcs_of(std::span<const Edge> edges);

/// The pairs of groups through which a return path runs.
std::vector<std::pair<std::size_t, std::size_t>> linked_groups(const ModelFamily& family,
                                                               std::span<const Extension> groups);

/// The share of the elements that the edges touch which are in the baseline.
double node_overlap(const ModelFamily& family, const Extension& edges);

}  // namespace tutti
