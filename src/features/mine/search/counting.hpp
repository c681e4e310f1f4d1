#pragma once

#include <cstdint>
#include <optional>

#include "features/mine/search/link_graph.hpp"

namespace tutti::mining {

/// The one-to-one assignments of the nodes and edges of a pattern that has an edge. Absent if they
/// might not fit in 63 bits, or if counting takes more than `budget` steps.
std::optional<std::uint64_t> count_embeddings(const LinkGraph& pattern, const LinkGraph& graph,
                                              const Alphabet& alphabet, std::int64_t budget);

}  // namespace tutti::mining
