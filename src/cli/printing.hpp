#pragma once

#include <nlohmann/json.hpp>

#include <span>
#include <string>
#include <vector>

#include "tutti/engine/measurement.hpp"

namespace tutti {

using Json = nlohmann::ordered_json;

std::string print_json(const Json& object);
Json properties_json(std::span<const Property> properties, const Measurements& measured);

/// Indented lines with the cells in columns.
std::string aligned(const std::vector<std::vector<std::string>>& rows);

/// "0.512 (0.502-0.522)".
std::string with_interval(const Measurement& measurement);

/// "goal 1" or "accepted": what the property should do, and what a test said of it.
std::string verdict_of(const Property& property, const Measurement& measurement);

}  // namespace tutti
