#pragma once

#include <memory>
#include <string>

#include "tutti/formats/model_file.hpp"

namespace tutti {

std::unique_ptr<ModelFile> open_biorecipe(const InputFile& file);
std::unique_ptr<ModelFile> open_bnet(const InputFile& file);
std::unique_ptr<ModelFile> open_sbml_qual(const InputFile& file);

/// Throws unless a model can have this many elements.
void check_element_count(std::size_t count);

/// An input in the target style that starts at random. Its name drops the `v_` of some collections.
Element free_input(std::string variable);

}  // namespace tutti
