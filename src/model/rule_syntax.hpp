#pragma once

#include <string>
#include <string_view>

#include "base/core/name_index.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Reads BioRECIPE's rule notation. `names` indexes the variables of `model`, which need have no
/// rules yet.
Rule parse_rule(std::string_view text, const Model& model, const NameIndex& names);

/// For an element in the push style.
std::string print_rule(const Rule& rule, const Model& model);

}  // namespace tutti
