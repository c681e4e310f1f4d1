#pragma once

#include <memory>
#include <string>

#include "model/io/model_file.hpp"

namespace tutti {

std::unique_ptr<ModelFile> open_biorecipe(const InputFile& file);
std::unique_ptr<ModelFile> open_bnet(const InputFile& file);
std::unique_ptr<ModelFile> open_sbml_qual(const InputFile& file);

/// Throws unless a model can have this many elements.
void check_element_count(std::size_t count);

bool is_utf16_or_32(std::string_view bytes);

/// For a note: the first names, and how many more there are.
std::string first_few(std::vector<std::string> names);

/// Whether the element has a rule, and no regulator in it.
bool has_constant_rule(const Element& element);

/// Where the file states no start, an element with a constant rule starts at that rule's value.
void start_constants_at_their_values(Model& model);

/// Shows the elements that have a `file_id` by their names, as near as a variable can spell them.
void name_variables(Model& model);

/// An input in the target style that starts at random. Its name drops the `v_` of some collections.
Element free_input(std::string variable);

}  // namespace tutti
