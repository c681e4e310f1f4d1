#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/table/input_file.hpp"
#include "bltl/property.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Reads a table in which each row has a formula, or an element and the level that it settles at.
/// Formulas may name any element of `observable`. Conditions refer to `simulated`, which is its
/// first part; without it, as for saved traces, they are not read.
std::vector<Property> read_properties(const InputFile& file, const Model& observable,
                                      const Model* simulated);

inline std::vector<Property> read_properties(const InputFile& file, const Model& model) {
    return read_properties(file, model, &model);
}

/// A scenario's number, from 0; blank is 0.
std::uint32_t parse_scenario(std::string_view text, const Model& model);

}  // namespace tutti
