#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "tutti/formats/model_file.hpp"

namespace tutti {

/// The unpacked files that a path stands for. What was read is noted in `provenance`.
std::vector<InputFile> load_all(const std::string& role, const std::string& path,
                                Provenance& provenance);

/// The same, for a path that must stand for one file.
InputFile load_one(const std::string& role, const std::string& path, Provenance& provenance);

std::unique_ptr<ModelFile> load_model(const std::string& path, Provenance& provenance);

std::uint32_t scenario_option(const std::string& text, const Model& model);

/// What --start and --pin say.
std::vector<Setting> settings_of(const ModelArguments& arguments, const Model& model);

/// With those settings added to each. Formulas may name any element of `observable`.
std::vector<Property> load_properties(const std::string& path, const ModelArguments& arguments,
                                      const Model& model, const Model& observable,
                                      Provenance& provenance);

}  // namespace tutti
