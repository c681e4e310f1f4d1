#pragma once

#include <span>
#include <string>

#include "engine/measurement.hpp"
#include "output/results.hpp"

namespace tutti {

/// The properties themselves, in the columns of a properties file.
ResultTable property_table(std::string name, const Model& model,
                           std::span<const Property> properties);

/// Adds one model's measurements, with `suffix` on each header.
void add_measurements(ResultTable& table, const std::string& suffix,
                      std::span<const Property> properties, const Measurements& measured);

bool misses(const Property& property, const Measurement& measured);

/// "scenario 1, AKT=0".
std::string describe(const Model& model, const Condition& condition);

}  // namespace tutti
