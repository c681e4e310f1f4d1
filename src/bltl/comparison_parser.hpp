#pragma once

#include "bltl/comparison.hpp"
#include "base/core/name_index.hpp"
#include "base/core/scanner.hpp"

namespace tutti {

/// Reads `sum relation sum`.
Comparison parse_comparison(Scanner& scanner, const NameIndex& names);

}  // namespace tutti
