#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace tutti {

using Json = nlohmann::ordered_json;

std::string print_json(const Json& object);

/// The summary, followed by the warnings.
std::string with_notes(std::string summary, const std::vector<std::string>& warnings);

using Rows = std::vector<std::vector<std::string>>;

/// Indented lines with the cells in columns.
std::string aligned(const Rows& rows);

/// A heading and its first few rows, or nothing if there are none. The tables hold the rest.
std::string section(std::string_view heading, Rows rows);

}  // namespace tutti
