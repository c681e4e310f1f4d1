#pragma once

#include <string>
#include <vector>

#include "features/extend/method/selection.hpp"

// For the published methods that add whole groups of edges and charge nothing for them.
namespace tutti {

/// The group and the required edges, joined one way.
Proposal whole_group(const Task& task, Extension group, Join join, const std::string& origin);

/// The proposal with the least error, or the baseline if none beats it.
Selection best_group(const Task& task, std::vector<Proposal> proposals);

}  // namespace tutti
