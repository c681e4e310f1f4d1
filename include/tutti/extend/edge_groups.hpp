#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "tutti/graph/markov_clustering.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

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
