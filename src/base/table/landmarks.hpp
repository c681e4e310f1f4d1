#pragma once

#include "base/table/table.hpp"

namespace tutti {

/// How many of the `landmarks` the likeliest header of a sheet holds.
std::size_t landmarks_in(const Sheet& sheet, const std::vector<Headers>& landmarks);

}  // namespace tutti
