#pragma once

#include <string_view>
#include <vector>

#include "tutti/bltl/property.hpp"
#include "tutti/model/model.hpp"
#include "tutti/table/input_file.hpp"

namespace tutti {

/// Reads a table with the columns name, scenario, formula and goal. Only formula is required.
std::vector<Property> read_properties(const InputFile& file, const Model& model);

/// A scenario's number, from 0; blank is 0.
std::size_t parse_scenario(std::string_view text, const Model& model);

}  // namespace tutti
