#pragma once

#include <span>

#include "engine/measurement.hpp"
#include "features/common/printing.hpp"

namespace tutti {

Json properties_json(std::span<const Property> properties, const Measurements& measured);

std::vector<Condition> conditions_of(std::span<const Property> properties);

/// A line that says so, if some element starts at random under one of the conditions.
std::string random_start_note(const Model& model, std::span<const Condition> conditions);

/// "0.512 (0.502-0.522)".
std::string with_interval(const Measurement& measurement);

/// "goal 1" or "accepted": what the property should do, and what a test said of it.
std::string verdict_of(const Property& property, const Measurement& measurement);

/// Empty if every run settled or oscillated.
std::vector<std::string> settling_warnings(std::span<const Property> properties,
                                           const Measurements& measured);

/// Empty if many models can be run at once.
std::vector<std::string> speed_warnings(const RunCost& cost);

}  // namespace tutti
