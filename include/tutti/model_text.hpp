#pragma once

#include <string>

#include "tutti/model.hpp"

namespace tutti {

/// Reads a model from the bytes of a file in any format that the commands take. `name` tells the
/// format, and stands in messages. Throws `InputError`.
Model parse_model(const std::string& name, const std::string& bytes,
                  const std::string& encoding = {});

}  // namespace tutti
