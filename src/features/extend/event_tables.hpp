#pragma once

#include <span>
#include <string>

#include "features/extend/method/selection.hpp"
#include "output/results.hpp"

namespace tutti {

/// Edges with their evidence.
ResultTable link_table(std::string name, const ModelFamily& family, std::span<const Link> links);

/// What became of the events and their names, and how the method clustered them.
std::vector<ResultTable> event_tables(const EventGraph& graph,
                                      std::span<const SkippedEvent> skipped,
                                      const Selection& selection);

}  // namespace tutti
