#pragma once

#include <cstdint>
#include <map>
#include <random>

#include "features/mine/search/collection.hpp"

/// Pattern mining by listing everything. It shares no logic with the miner.
namespace tutti::testing {

/// Equal for isomorphic graphs: the least of all their numberings.
using Shape = std::pair<std::vector<mining::Label>, std::vector<mining::LabelledEdge>>;
Shape shape_of(const mining::LabelledGraph& graph, bool directed);

/// The support of every connected subgraph.
std::map<Shape, std::size_t> all_supports(const mining::Collection& collection);

std::uint64_t embeddings_by_listing(const mining::LabelledGraph& pattern,
                                    const mining::LabelledGraph& graph, bool directed);

/// Multigraphs with loops.
mining::Collection random_collection(std::mt19937& random, std::size_t graphs,
                                     std::size_t most_nodes, std::size_t most_edges);

}  // namespace tutti::testing
