#pragma once

#include <span>

#include "features/screen/mutants.hpp"
#include "engine/simulation.hpp"
#include "features/extend/method/course_comparison.hpp"
#include "features/extend/method/extend.hpp"
#include "features/extend/method/gold.hpp"
#include "output/results.hpp"

namespace tutti {

Results check_results(Provenance provenance, const Model& model,
                      std::span<const Property> properties, const Measurements& measured);

Results extension_results(Provenance provenance, const EventGraph& graph,
                          std::span<const SkippedEvent> skipped, const ExtensionResult& result,
                          const std::optional<GoldComparison>& gold);

Results simulation_results(Provenance provenance, const Model& model, const TimeCourse& course,
                           std::vector<ElementId> plotted);

/// The courses that the report draws. Without `shown`, those of the elements that vary most.
ResultTable plotted_courses(const Model& model, const TimeCourse& course,
                            std::vector<ElementId> shown);
ResultTable plotted_courses(const ModelFamily& family,
                            std::span<const CourseComparison> comparisons);

ResultTable network_table(const ModelFamily& family, const Extension& added);

Results screen_results(Provenance provenance, const Model& model,
                       std::span<const Property> properties, const Screen& screen);

/// The answer in a sentence or two.
std::string headline(const ExtensionResult& result);

bool misses(const Property& property, const Measurement& measured);
/// Empty for a property that the extended model meets.
std::string why_unmet(const ModelFamily& family, const ExtensionResult& result, std::size_t place);

/// "scenario 1, AKT=0".
std::string describe(const Model& model, const Condition& condition);

/// "A=1, C=2": the elements above level 0.
std::string describe(const Model& model, const EndState& state);

/// "A -> B; C -| D (AND)", where the second is an inhibitor joined by AND.
std::string describe(const ModelFamily& family, std::span<const Edge> edges);

std::vector<std::string> names_of(std::span<const Property> properties,
                                  const std::vector<std::size_t>& places);

/// The places of the properties that the baseline met and the chosen model misses.
std::vector<std::size_t> broken_properties(const ExtensionResult& result);

}  // namespace tutti
