#pragma once

#include "base/core/name_index.hpp"
#include "base/core/scanner.hpp"
#include "bltl/comparison.hpp"

namespace tutti {

/// Reads `sum relation sum`.
Comparison parse_comparison(Scanner& scanner, const NameIndex& names);

}  // namespace tutti
