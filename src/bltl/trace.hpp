#pragma once

#include <optional>
#include <vector>

#include "bltl/property.hpp"

namespace tutti {

/// A recorded run, whose rows may be unevenly spaced in time.
struct Trace {
    std::vector<double> times;              ///< increasing; at least one
    std::vector<std::vector<double>> rows;  ///< one value for each variable
};

/// The verdict, unless it depends on what would have happened after the trace's end.
std::optional<bool> judge_trace(const Formula& formula, const Trace& trace);

/// Whether the element is at the level through the last tenth of the trace. There is no verdict if
/// any variable still changes then and the element does not, since its turn may yet come.
std::optional<bool> judge_trace(SettledLevel wanted, const Trace& trace);

}  // namespace tutti
