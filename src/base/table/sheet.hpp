#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/core/text.hpp"

namespace tutti {

using Cells = std::vector<std::string>;

inline bool is_blank(std::span<const std::string> cells) {
    return std::ranges::all_of(cells, [](const std::string& cell) { return trim(cell).empty(); });
}

/// Whether a cell shows that its formula failed, as #DIV/0! and #N/A do.
bool is_spreadsheet_error(std::string_view cell);

/// A grid of text. Rows keep their places, empty ones too, and may differ in length.
struct Sheet {
    std::string name;
    std::vector<Cells> rows;
    bool hidden = false;
};

/// New contents for one cell, which may lie beyond the sheet's present end.
struct CellEdit {
    std::size_t row;
    std::size_t column;
    std::string text;
};

}  // namespace tutti
