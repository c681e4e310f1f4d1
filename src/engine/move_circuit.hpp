#pragma once

#include <span>

#include "engine/planes.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// One of an element's two rules, across the lanes.
struct LaneScore {
    Planes planes;     ///< on the grid; empty if no lane has the rule
    LaneMask present;  ///< the lanes that have it; the others score 0
};

/// The next level in the push style. `grid` holds the values that the scores can take, ascending
/// from 0.
Planes next_planes(Circuit& circuit, const Planes& level, const Response& response,
                   std::span<const Ratio> grid, const BySign<LaneScore>& scores);

/// Where a lasting push leaves the element: at the top, at 0, or at `unmoved` if there is none.
Planes pushed_planes(Circuit& circuit, const Planes& unmoved, const Response& response,
                     std::span<const Ratio> grid, const BySign<LaneScore>& scores);

/// The level one step nearer to `target`.
Planes planes_toward(Circuit& circuit, const Planes& level, const Planes& target);

}  // namespace tutti
