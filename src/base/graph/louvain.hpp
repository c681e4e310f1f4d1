#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tutti {

struct WeightedLink {
    std::size_t first;
    std::size_t second;
    double weight;
};

struct Partition {
    std::vector<std::size_t> community;  ///< by node
    double modularity = 0;
};

/// The best of several runs of the Louvain method (Blondel et al. 2008) on an undirected graph,
/// with communities refined between levels as in the Leiden method (Traag et al. 2019). Weights
/// must not be negative.
Partition louvain(std::size_t nodes, std::span<const WeightedLink> links, std::uint64_t seed);

}  // namespace tutti
