#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"

namespace tutti {

/// Changes to a table on one sheet.
struct SheetEdit {
    std::span<const CellEdit> cells;  ///< at their places once the rows are inserted
    std::size_t header_row = 0;
    std::size_t insert_before = 0;  ///< the first row past the table's old ones
    std::size_t inserted_rows = 0;
    /// Sorted. In these columns the table's other cells keep their values, whatever they refer to.
    std::vector<std::size_t> kept_columns{};
};

/// An .xlsx file. Edits touch only their cells, so formats, formulas and other sheets survive.
class Workbook {
public:
    explicit Workbook(const InputFile& file);

    /// A merged cell gives its text to each cell that it covers, unless it is a caption: alone in
    /// its row and wider than one column. A date reads as 2024-09-02.
    std::vector<Sheet> sheets() const;

    /// What it holds besides the text of cells: "formulas", "comments" and so on.
    std::vector<std::string> extras() const;

    /// The bytes of a copy in which the `sheet`-th sheet has been edited.
    std::string edited(std::size_t sheet, const SheetEdit& edit) const;

private:
    struct SheetPart {
        std::string title;
        std::string part;
        bool hidden;
    };

    const InputFile& part(const std::string& name) const;

    std::string file_name_;
    std::vector<InputFile> parts_;
    std::vector<SheetPart> sheet_parts_;
    std::string strings_part_;
    std::string styles_part_;
    bool counts_days_from_1904_ = false;
};

/// The bytes of an .xlsx file with these sheets. Text stays text, whatever it begins with.
std::string new_workbook(std::span<const Sheet> sheets);

}  // namespace tutti
