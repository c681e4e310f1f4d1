#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"
#include "tutti/error.hpp"

namespace tutti {

/// Gets a row's number, from 1, and its trimmed cells.
using RowVisitor = std::function<void(std::size_t, const Cells&)>;

/// A table that has no known header for `Table` to look for, and may be too large to keep as cells.
/// Titles above it, empty rows and rows of totals are passed over.
class Grid {
public:
    explicit Grid(const InputFile& file);

    Cells first_row() const { return cells_of(start_); }
    void for_each_row(const RowVisitor& visit) const;

    /// For a table with names along its top and down its side. `take_header` gets the former, after
    /// a corner cell, and `take_row` only rows of the same length.
    void for_each_named_row(const RowVisitor& take_header, const RowVisitor& take_row) const;

    Place place(std::size_t row, std::string column = {}) const {
        return {name_, row, std::move(column)};
    }

private:
    std::size_t size() const { return is_workbook_ ? sheet_.size() : lines_.size(); }
    Cells cells_of(std::size_t index) const;
    void find_start();

    std::string name_;
    bool is_workbook_;
    std::vector<Cells> sheet_;
    std::string text_;
    std::vector<std::string_view> lines_;
    char separator_ = ',';
    std::size_t start_ = 0;
    std::size_t margin_ = 0;  ///< empty columns on the left
};

/// Whether a corner cell says that genes, or that samples or cell lines, run down the side.
bool heads_genes(std::string_view corner);
bool heads_samples(std::string_view corner);
/// Throws if a spreadsheet has made a date of the name.
void require_gene_name(std::string_view name, const Place& place);

/// Whether a row's or column's name says that it sums up the others.
bool is_summary(std::string_view name);

}  // namespace tutti
