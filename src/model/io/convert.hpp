#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/table/output_file.hpp"
#include "model/io/model_file.hpp"

namespace tutti {

struct Conversion {
    std::vector<OutputFile> files;
    std::vector<std::string> left_out;  ///< what the format has no place for, rules aside
};

/// The model in the format that `name` ends with. Formats with one start state get `scenario`'s.
/// Throws, naming the element and the reason, if a model format cannot keep the rules.
Conversion convert_model(const ModelFile& source, const std::string& name, std::size_t scenario);

}  // namespace tutti
