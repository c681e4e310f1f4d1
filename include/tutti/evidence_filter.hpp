#pragma once

#include <cstddef>

namespace tutti {

/// Which statements that were read make an edge. What a curated database has always does.
struct EvidenceFilter {
    double min_belief = 0;         ///< of a statement
    std::size_t min_mentions = 1;  ///< of an edge
};

}  // namespace tutti
