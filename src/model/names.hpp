#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/core/name_index.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Finds an element by its variable or by its id in the model's file. A name that was written
/// with a leading `_`, for the sake of the file's format, is also found without it.
NameIndex element_index(const Model& model);

/// The nearest variable to a name: IL_2 for IL-2, and TGF_beta for TGF-β. It is empty if the name
/// has no letter.
std::string variable_for(std::string_view name);

/// Whether the name begins with a digit or is a word of logic, so that other tools refuse it.
bool is_unportable_name(std::string_view name);

/// The model with the ids of its file for variables. The elements from `first_new` on get a
/// leading `_` while their names are unportable, belong to another element or are `is_taken`.
Model with_file_ids(Model model, std::size_t first_new,
                    const std::function<bool(const std::string&)>& is_taken = {});

}  // namespace tutti
