#pragma once

#include <cstdint>
#include <vector>

#include "tutti/extend/selection.hpp"

namespace tutti {

/// A model's standing, from runs that had no part in choosing it.
struct Assessment {
    Measurements properties;
    Scores scores;
};

struct ExtensionResult {
    std::vector<Property> properties;  ///< each with an aim
    Selection selection;
    Assessment baseline;
    Assessment best;
    std::uint64_t trajectories = 0;
};

/// Chooses the edges with which the baseline best meets the properties. A property with neither a
/// goal nor a threshold should always hold.
ExtensionResult extend(Workers& workers, const EventGraph& graph, std::vector<Property> properties,
                       const ExtendOptions& options);

}  // namespace tutti
