#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/core/collections.hpp"
#include "engine/circuit.hpp"

namespace tutti {

/// A level or a score in every lane, as thresholds: plane k says "at least the (k + 1)-th step
/// above zero". A minimum is then an AND of planes, and a maximum an OR.
using Planes = std::vector<Wire>;

inline Wire at_least(std::span<const Wire> planes, std::size_t step) {
    if (step == 0) return all_lanes;
    return step <= planes.size() ? planes[step - 1] : no_lanes;
}

inline Planes constant_planes(std::size_t top, std::size_t level) {
    Planes planes(level, all_lanes);
    planes.resize(top, no_lanes);
    return planes;
}

/// The lanes in which some span of the levels that `accepts` is true of begins at or below the
/// level `above`, and ends at or above the level `below`.
inline Wire level_is(Circuit& circuit, std::span<const Wire> above, std::span<const Wire> below,
                     auto accepts) {
    return circuit.any(mapped(spans_where(above.size() + 1, accepts), [&](const auto& span) {
        return circuit.all({at_least(above, span.first), ~at_least(below, span.second)});
    }));
}

/// The lanes whose level `accepts` is true of.
inline Wire level_is(Circuit& circuit, std::span<const Wire> planes, auto accepts) {
    return level_is(circuit, planes, planes, accepts);
}

}  // namespace tutti
