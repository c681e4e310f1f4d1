#pragma once

#include <vector>

#include "tutti/extend/moves.hpp"
#include "tutti/extend/selection.hpp"

namespace tutti {

/// An edge into a new element can serve only to switch it on, which a new input would do as well at
/// a higher cost. This takes such edges out, so that the assumption is charged and shown. A
/// finalist is dropped if it then needs an input that is not allowed.
std::vector<Proposal> without_idle_edges(const Task& task, const Moves& moves,
                                         std::vector<Proposal> finalists);

}  // namespace tutti
