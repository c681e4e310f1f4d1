#pragma once

#include <cstddef>
#include <span>

#include "tutti/digraph.hpp"

// A return path leaves a node of the baseline, passes through new nodes only (perhaps none), and
// comes back to the baseline. The baseline's nodes are those below `baseline_nodes`.
namespace tutti {

bool has_return_path(std::span<const Arc> arcs, std::size_t baseline_nodes);

/// Whether some return path takes arcs from both groups.
bool share_return_path(std::span<const Arc> first, std::span<const Arc> second,
                       std::size_t baseline_nodes);

}  // namespace tutti
