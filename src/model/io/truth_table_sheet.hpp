#pragma once

#include <string>

#include "base/core/name_index.hpp"
#include "base/table/sheet.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Reads a sheet whose first cell names `element`. `origin` names it in messages.
TruthTable read_truth_table(const Sheet& sheet, const std::string& origin, const Model& model,
                            const NameIndex& names, const Element& element);

}  // namespace tutti
