#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace tutti {

using Cells = std::vector<std::string>;

/// A grid of text. Rows keep their places, empty ones too, and may differ in length.
struct Sheet {
    std::string name;
    std::vector<Cells> rows;
};

/// New contents for one cell, which may lie beyond the sheet's present end.
struct CellEdit {
    std::size_t row;
    std::size_t column;
    std::string text;
};

}  // namespace tutti
