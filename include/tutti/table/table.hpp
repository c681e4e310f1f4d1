#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/core/error.hpp"
#include "tutti/table/input_file.hpp"
#include "tutti/table/sheet.hpp"
#include "tutti/table/workbook.hpp"

namespace tutti {

/// The headers that one column goes by, the usual one first. Case and punctuation do not count.
using Headers = std::vector<std::string_view>;

/// How messages name one sheet of a workbook.
std::string sheet_place(const std::string& file_name, const Sheet& sheet);

/// Rows under a header, from .xlsx or delimited text.
class Table {
public:
    using Column = std::optional<std::size_t>;

    /// The header is the row that holds most of the `landmarks`, on whichever sheet and with
    /// whichever separator; so titles, notes and semicolons need no options.
    Table(const InputFile& file, const std::vector<Headers>& landmarks);

    std::size_t header_row() const { return header_row_; }
    const Cells& header() const { return rows()[header_row_]; }

    /// The rows below the header that hold anything, repeats of the header aside.
    const std::vector<std::size_t>& data_rows() const { return data_rows_; }
    /// The first row and column past everything that the sheet holds.
    std::size_t end_row() const;
    std::size_t end_column() const;

    Column find(const Headers& headers) const;
    std::size_t require(const Headers& headers) const;

    /// Trimmed; empty where the column or the cell is absent.
    std::string_view cell(std::size_t row, Column column) const;
    Place place(std::size_t row, Column column = {}) const;
    Place place() const { return {name_}; }

    /// Calls `parse_cell(text, arguments...)`, and adds the cell's place to any complaint.
    template <class Parse, class... Arguments>
    auto parse(std::size_t row, Column column, Parse parse_cell,
               const Arguments&... arguments) const {
        return parse_at(place(row, column),
                        [&] { return parse_cell(cell(row, column), arguments...); });
    }

    /// From the header down.
    Sheet own_sheet() const;
    /// Every sheet but the table's own.
    std::vector<const Sheet*> other_sheets() const;

    /// ".xlsx", ".csv" or ".tsv".
    std::string_view extension() const;
    /// The bytes of an edited copy of the whole file, in the same format.
    std::string edited(std::span<const CellEdit> edits) const;

private:
    const std::vector<Cells>& rows() const { return sheets_[sheet_].rows; }
    void read_workbook(const InputFile& file, const std::vector<Headers>& landmarks);
    void read_text(const InputFile& file, const std::vector<Headers>& landmarks);
    void list_data_rows();

    std::string name_;
    std::optional<Workbook> workbook_;
    char separator_ = ',';
    bool has_byte_order_mark_ = false;
    std::vector<Sheet> sheets_;
    std::size_t sheet_ = 0;
    std::size_t header_row_ = 0;
    std::vector<std::size_t> data_rows_;
};

}  // namespace tutti
