#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tutti/digraph.hpp"

namespace tutti {

using Cluster = std::vector<std::size_t>;

/// Markov clustering (van Dongen 2000), with the arcs taken as undirected and of equal weight.
/// Clusters come largest first, and equal ones in the order in which `arcs` first mentions them.
/// Nodes without an arc to another node are in none. A higher inflation gives smaller clusters.
std::vector<Cluster> markov_clusters(std::span<const Arc> arcs, double inflation);

}  // namespace tutti
