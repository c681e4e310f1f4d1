#pragma once

#include <vector>

#include "features/extend/method/moves.hpp"
#include "features/extend/method/selection.hpp"

namespace tutti {

/// A new element with only inhibitors rises by itself, so an inhibitor can serve just to avoid the
/// cost of a new input. This takes such edges out, so that the assumption is charged and shown. A
/// finalist is dropped if it then needs an input that is not allowed.
std::vector<Proposal> without_idle_edges(const Task& task, const Moves& moves,
                                         std::vector<Proposal> finalists);

}  // namespace tutti
