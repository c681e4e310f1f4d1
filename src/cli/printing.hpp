#pragma once

#include <nlohmann/json.hpp>

#include <span>
#include <string>
#include <vector>

#include "tutti/engine/measurement.hpp"

namespace tutti {

using Json = nlohmann::ordered_json;

/// On standard error.
void warn(std::string_view message);

std::string print_json(const Json& object);
Json properties_json(std::span<const Property> properties, const Measurements& measured);

using Rows = std::vector<std::vector<std::string>>;

/// Indented lines with the cells in columns.
std::string aligned(const Rows& rows);

/// A heading and its first few rows, or nothing if there are none. The tables hold the rest.
std::string section(std::string_view heading, Rows rows);

/// "scenario 1, AKT=0".
std::string describe(const Model& model, const Condition& condition);

std::vector<Condition> conditions_of(std::span<const Property> properties);

/// A line that says so, if some element starts at random under one of the conditions.
std::string random_start_note(const Model& model, std::span<const Condition> conditions);

/// "0.512 (0.502-0.522)".
std::string with_interval(const Measurement& measurement);

/// "goal 1" or "accepted": what the property should do, and what a test said of it.
std::string verdict_of(const Property& property, const Measurement& measurement);

}  // namespace tutti
