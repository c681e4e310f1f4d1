#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/parallel/workers.hpp"

namespace tutti::mining {

struct Neighbour {
    std::size_t model;
    std::size_t rank;  ///< from 1
    std::size_t other;
    double similarity;
};

/// Each model's `most` nearest others, by the cosine of tf-idf weights. A column of `features`
/// holds one pattern's count in each model. Models that share nothing are no neighbours.
std::vector<Neighbour> nearest_neighbours(const Workers& workers,
                                          const std::vector<std::vector<std::uint64_t>>& features,
                                          std::size_t most);

}  // namespace tutti::mining
