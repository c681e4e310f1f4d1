#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

// References in the A1 notation of workbooks. Rows and columns count from 0.
namespace tutti {

inline constexpr std::size_t alphabet = 26;

inline constexpr std::size_t max_rows = 1U << 20U;
inline constexpr std::size_t max_columns = 1U << 14U;

std::string cell_name(std::size_t row, std::size_t column);

/// A rectangle of cells, with both corners in it.
struct CellRange {
    struct Coordinate {
        std::size_t index = 0;
        bool is_fixed = false;  ///< it has a `$`, or is left out as in `A:C`
        bool is_written = true;
    };
    struct Corner {
        Coordinate row, column;
    };

    Corner first, last;
    bool is_one_cell = false;

    bool holds(std::size_t row, std::size_t column) const;
    std::string text() const;
};

/// Reads `B3`, `$A$1:C5`, `A:C` or `2:4`.
std::optional<CellRange> parse_range(std::string_view text);

/// Gets the name of the range's sheet, which is empty if the formula gives none.
using RangeVisitor = std::function<void(std::string_view sheet, CellRange& range)>;

/// The formula, or list of ranges, with each range as `visit` leaves it.
std::string with_ranges_visited(std::string_view formula, const RangeVisitor& visit);

}  // namespace tutti
