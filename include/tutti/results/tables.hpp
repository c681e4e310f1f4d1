#pragma once

#include <span>

#include "tutti/extend/extend.hpp"
#include "tutti/results/results.hpp"

namespace tutti {

Results check_results(Provenance provenance, std::span<const Property> properties,
                      const Measurements& measured);

Results extension_results(Provenance provenance, const EventGraph& graph,
                          std::span<const SkippedEvent> skipped, const ExtensionResult& result);

/// "A -> B", or "A -| B (AND)" for an inhibitor joined by AND.
std::string describe(const ModelFamily& family, const Edge& edge);

}  // namespace tutti
