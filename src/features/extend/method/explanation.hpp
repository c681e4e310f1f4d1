#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "features/extend/method/selection.hpp"

namespace tutti {

struct EdgeReason {
    std::vector<std::size_t> breaks;  ///< the properties that get worse without it
    double error_without = 0;
    std::vector<Edge>
        alternatives;  ///< edges that serve as well in its place, best supported first
};

struct PropertyNote {
    bool reachable = true;   ///< whether some usable event leads to one of its elements
    bool transient = false;  ///< whether it is met only by how runs begin
};

struct Explanation {
    std::vector<EdgeReason> edges;
    std::vector<PropertyNote> properties;
    /// The average error that the unreachable properties leave, whatever is added.
    double floor = 0;
};

Explanation explain(const Task& task, const Extension& best, const Measurements& before,
                    const Measurements& after);

}  // namespace tutti
