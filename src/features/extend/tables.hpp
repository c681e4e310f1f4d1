#pragma once

#include <span>

#include "engine/simulation.hpp"
#include "features/common/network_table.hpp"
#include "features/common/property_table.hpp"
#include "features/extend/method/course_comparison.hpp"
#include "features/extend/method/extend.hpp"
#include "features/extend/method/gold.hpp"
#include "output/results.hpp"

namespace tutti {

Results extension_results(Provenance provenance, const EventGraph& graph,
                          std::span<const SkippedEvent> skipped, const ExtensionResult& result,
                          const std::optional<GoldComparison>& gold);

ResultTable plotted_courses(const ModelFamily& family,
                            std::span<const CourseComparison> comparisons);

/// The answer in a sentence or two.
std::string headline(const ExtensionResult& result);

/// Empty for a property that the extended model meets.
std::string why_unmet(const ModelFamily& family, const ExtensionResult& result, std::size_t place);

/// "A -> B; C -| D (AND)", where the second is an inhibitor joined by AND.
std::string describe(const ModelFamily& family, std::span<const Edge> edges);

std::vector<std::string> names_of(std::span<const Property> properties,
                                  const std::vector<std::size_t>& places);

/// The places of the properties that the baseline met and the chosen model misses.
std::vector<std::size_t> broken_properties(const ExtensionResult& result);

}  // namespace tutti
