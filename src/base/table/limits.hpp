#pragma once

#include <cstddef>

namespace tutti {

/// On one sheet, or in one file of delimited text.
inline constexpr std::size_t max_cells = 50'000'000;

}  // namespace tutti
