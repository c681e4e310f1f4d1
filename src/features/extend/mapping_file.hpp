#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "base/table/input_file.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Reads a table of `name` and `variable`, by name as written. A variable that is blank, "new" or a
/// newcomer's `_ext` name says that the entity is none of the model's elements.
std::unordered_map<std::string, std::optional<ElementId>> read_name_mapping(const InputFile& file,
                                                                            const Model& model);

}  // namespace tutti
