#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "output/report/markup.hpp"
#include "output/table_view.hpp"

namespace tutti {

std::string heading_of(const TableView& rows, std::string column);

/// Adds a table that the page's script sorts, filters and pages. It holds as many rows as fit in
/// `room` bytes, and says where the rest are. Returns about how many bytes it took.
std::size_t add_table(Markup parent, const TableView& rows, const std::vector<std::string>& columns,
                      std::size_t room);

}  // namespace tutti
