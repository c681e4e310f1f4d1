#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tutti/engine/experiment.hpp"
#include "tutti/graph/digraph.hpp"

namespace tutti {

/// For each element, whether the experiment needs it simulated.
std::vector<bool> in_scope(const Experiment& experiment, std::size_t elements,
                           std::span<const Arc> influences);

}  // namespace tutti
