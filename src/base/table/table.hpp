#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"
#include "base/table/workbook.hpp"
#include "tutti/error.hpp"

namespace tutti {

/// The headers that one column goes by, the usual one first. Case and punctuation do not count.
using Headers = std::vector<std::string_view>;

/// How messages name one sheet of a workbook.
std::string sheet_place(const std::string& file_name, const Sheet& sheet);

/// Rows under a header, from .xlsx or delimited text.
class Table {
public:
    using Column = std::optional<std::size_t>;

    /// What becomes of a workbook's other filled sheets.
    enum class OtherSheets : std::uint8_t {
        noted,      ///< the user is told that they were not read
        for_caller  ///< who reads some, and then calls `note_unread_sheets`
    };

    /// The header is the row that holds most of the `landmarks`, on whichever sheet and with
    /// whichever separator; so titles, notes and semicolons need no options. A hidden sheet is
    /// taken only if no visible one has a landmark.
    Table(const InputFile& file, const std::vector<Headers>& landmarks,
          OtherSheets others = OtherSheets::noted);

    std::size_t header_row() const { return header_row_; }
    const Cells& header() const { return rows()[header_row_]; }

    /// The rows below the header that hold anything, repeats of the header aside.
    const std::vector<std::size_t>& data_rows() const { return data_rows_; }
    /// The first row and column past everything that the sheet holds.
    std::size_t end_row() const;
    std::size_t end_column() const;

    Column find(const Headers& headers) const;
    std::size_t require(const Headers& headers) const;
    /// Counts a column as used that the caller found by other means.
    void mark_used(std::size_t column) const;

    /// The filled columns that nobody has asked for, those without a header too.
    std::vector<std::size_t> unused_columns() const;
    /// For messages: its header in quotes, or its letter if it has none.
    std::string column_label(std::size_t column) const;
    /// Names them to the user in one note, apart from those with a `descriptive` header.
    void note_unused_columns(const Headers& descriptive = {}) const;
    void note(const Place& place, std::string_view message) const;

    /// Trimmed; empty where the column or the cell is absent.
    std::string_view cell(std::size_t row, Column column) const;
    Place place(std::size_t row, Column column = {}) const;
    Place place() const { return {name_}; }

    /// Calls `parse_cell(text, arguments...)`, and adds the cell's place to any complaint. Refuses
    /// a cell that shows an error of the spreadsheet.
    template <class Parse, class... Arguments>
    auto parse(std::size_t row, Column column, Parse parse_cell,
               const Arguments&... arguments) const {
        refuse_error_cell(row, column);
        return parse_at(place(row, column),
                        [&] { return parse_cell(cell(row, column), arguments...); });
    }

    /// From the header down.
    Sheet own_sheet() const;
    /// Every sheet but the table's own.
    std::vector<const Sheet*> other_sheets() const;
    const Sheet& sheet() const { return (*sheets_)[sheet_]; }
    /// The tables on the other visible sheets whose headers hold `least` of the `landmarks`.
    std::vector<Table> further_tables(const std::vector<Headers>& landmarks,
                                      std::size_t least) const;
    /// Names the other filled sheets to the user, apart from those that were `read`.
    void note_unread_sheets(const std::vector<const Sheet*>& read = {}) const;
    /// What the file holds besides the cells from the header down, such as a title or formulas.
    std::vector<std::string> extras() const;

    /// ".xlsx", ".csv" or ".tsv".
    std::string_view extension() const;
    /// The bytes of an edited copy of the whole file, in the same format. `new_rows` rows begin at
    /// `first_new_row`, and whatever stands there moves down to make room.
    std::string edited(std::span<const CellEdit> edits, std::size_t first_new_row,
                       std::size_t new_rows) const;
    std::string edited(std::span<const CellEdit> edits) const {
        return edited(edits, end_row(), 0);
    }

private:
    const std::vector<Cells>& rows() const { return sheet().rows; }
    void read_workbook(const InputFile& file, const std::vector<Headers>& landmarks);
    void read_text(const InputFile& file, const std::vector<Headers>& landmarks);
    void list_data_rows();
    void refuse_error_cell(std::size_t row, Column column) const;

    std::string file_name_;
    std::string name_;  ///< with the sheet's, if there are several
    std::shared_ptr<InputNotes> notes_;
    std::shared_ptr<const Workbook> workbook_;
    char separator_ = ',';
    bool has_byte_order_mark_ = false;
    std::shared_ptr<const std::vector<Sheet>> sheets_;
    std::size_t sheet_ = 0;
    std::size_t header_row_ = 0;
    std::vector<std::size_t> data_rows_;
    mutable std::vector<std::size_t> used_columns_;  ///< sorted
};

}  // namespace tutti
