#pragma once

#include "tutti/bltl/comparison.hpp"
#include "tutti/core/name_index.hpp"
#include "tutti/core/scanner.hpp"

namespace tutti {

/// Reads `sum relation sum`.
Comparison parse_comparison(Scanner& scanner, const NameIndex& names);

}  // namespace tutti
