#pragma once

#include <string>
#include <vector>

#include "features/read/reader/analysis.hpp"

namespace tutti::reading {

Standoff standoff_of(const Analysis& analysis, const Grammar& grammar, const Weights& filter);

struct EventExample {
    const Analysis* analysis;
    const Standoff* gold;
    /// Whether its corpus marks nothing but modifications.
    bool is_partial = false;
};

/// The bytes of the filter's weights.
std::string train_event_filter(const std::vector<EventExample>& examples, const Grammar& grammar);

}  // namespace tutti::reading
