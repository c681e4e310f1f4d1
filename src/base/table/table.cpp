#include "base/table/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/cell_reference.hpp"
#include "base/table/delimited.hpp"
#include "base/table/landmarks.hpp"

namespace tutti {
namespace {

Table::Column find_in(const Cells& header, const Headers& spellings) {
    constexpr std::size_t longest_header = 1000;
    const auto keys = mapped(header, [](const std::string& cell) {
        return name_key(std::string_view(cell).substr(0, longest_header));
    });
    for (const auto spelling : spellings) {
        const auto found = std::ranges::find(keys, name_key(spelling));
        if (found != keys.end()) return found - keys.begin();
    }
    return std::nullopt;
}

struct HeaderGuess {
    std::size_t row = 0;
    std::ptrdiff_t landmarks = -1;  ///< stays -1 if every row is blank
};

HeaderGuess guess_header(const std::vector<Cells>& rows, const std::vector<Headers>& landmarks) {
    constexpr std::size_t rows_searched = 100;
    HeaderGuess best;
    for (std::size_t row = 0; row < std::min(rows.size(), rows_searched); ++row) {
        if (is_blank(rows[row])) continue;
        const auto found = std::ranges::count_if(landmarks, [&](const Headers& column) {
            return find_in(rows[row], column).has_value();
        });
        if (found > best.landmarks) best = {row, found};
    }
    return best;
}

bool is_filled(const Sheet& sheet) {
    return !std::ranges::all_of(sheet.rows, [](const Cells& cells) { return is_blank(cells); });
}

/// The first few, and how many more there are.
std::string listed(std::vector<std::string> names) {
    constexpr std::size_t most = 12;
    if (names.size() > most) {
        const auto more = names.size() - most;
        names.resize(most);
        names.push_back(fmt::format("and {} more", more));
    }
    return joined(names, ", ");
}

}  // namespace

bool is_spreadsheet_error(std::string_view cell) {
    if (!cell.starts_with('#')) return cell.starts_with("Err:5");  // LibreOffice
    // In every language the other errors end as #DIV/0! and #NAME? do.
    return (cell.size() > 3 && (cell.ends_with('!') || cell.ends_with('?'))) ||
           cell.starts_with("###") || is_one_of(cell, {"#N/A", "#NV", "#N/D", "#N/B"});
}

std::size_t landmarks_in(const Sheet& sheet, const std::vector<Headers>& landmarks) {
    return std::max<std::ptrdiff_t>(guess_header(sheet.rows, landmarks).landmarks, 0);
}

std::string sheet_place(const std::string& file_name, const Sheet& sheet) {
    return fmt::format("{}, sheet '{}'", file_name, sheet.name);
}

Table::Table(const InputFile& file, const std::vector<Headers>& landmarks, OtherSheets others)
    : file_name_(file.name), name_(file.name), notes_(file.notes) {
    if (file.bytes.starts_with("\xd0\xcf\x11\xe0")) {
        throw InputError(place(), "is an old or password-protected workbook; save it as .xlsx");
    }
    if (is_zip(file.bytes)) {
        read_workbook(file, landmarks);
    } else {
        read_text(file, landmarks);
    }
    const auto guess = sheets_->empty() ? HeaderGuess{} : guess_header(rows(), landmarks);
    if (guess.landmarks < 0) throw InputError(place(), "is empty; give a table with a header row");
    header_row_ = guess.row;
    if (guess.landmarks > 0) list_data_rows();
    if (sheet().hidden) {
        note(place(), "this hidden sheet was read, as no visible one has the table");
    }
    if (others == OtherSheets::noted) note_unread_sheets();
}

void Table::read_workbook(const InputFile& file, const std::vector<Headers>& landmarks) {
    workbook_ = std::make_shared<const Workbook>(file);
    sheets_ = std::make_shared<const std::vector<Sheet>>(workbook_->sheets());
    const auto scores = mapped(*sheets_, [&](const Sheet& sheet) {
        const auto found = guess_header(sheet.rows, landmarks).landmarks;
        return std::tuple(found > 0, !sheet.hidden, found);
    });
    sheet_ = std::ranges::max_element(scores) - scores.begin();
    if (sheets_->size() > 1) name_ = sheet_place(file.name, sheet());
}

void Table::read_text(const InputFile& file, const std::vector<Headers>& landmarks) {
    const auto text = decode_text(file);
    has_byte_order_mark_ = file.bytes.starts_with(byte_order_mark) || !file.encoding.empty();
    // A table of one column fits every separator; then its name decides.
    const std::string_view separators = format_ending(file.name) == ".csv" ? ",\t;|" : "\t,;|";
    const auto scores = mapped(separators, [&](char separator) {
        return guess_header(preview_delimited(text, separator), landmarks).landmarks;
    });
    separator_ = separators[std::ranges::max_element(scores) - scores.begin()];
    std::vector<Sheet> sheets(1);
    sheets.front().rows = parse_delimited(text, separator_, file.name);
    sheets_ = std::make_shared<const std::vector<Sheet>>(std::move(sheets));
}

void Table::list_data_rows() {
    const auto width = header().size();
    for (auto row = header_row_ + 1; row < rows().size(); ++row) {
        const auto& cells = rows()[row];
        if (is_blank(cells) || cells == header() || cells == Cells{"```"}) continue;
        // One separator too many shifts every later cell into the wrong column.
        if (!workbook_ && cells.size() > width && !is_blank(std::span(cells).subspan(width))) {
            throw InputError(place(row),
                             fmt::format("has {} cells but the header has {}; put quotes around "
                                         "any cell that contains the separator",
                                         cells.size(), width));
        }
        data_rows_.push_back(row);
    }
}

std::size_t Table::end_row() const {
    auto end = rows().size();
    while (is_blank(rows()[end - 1])) --end;
    return end;
}

std::size_t Table::end_column() const {
    return std::ranges::max(mapped(rows(), [](const Cells& cells) { return cells.size(); }));
}

Table::Column Table::find(const Headers& headers) const {
    const auto column = find_in(header(), headers);
    if (column) mark_used(*column);
    return column;
}

void Table::mark_used(std::size_t column) const {
    const auto at = std::ranges::lower_bound(used_columns_, column);
    if (at == used_columns_.end() || *at != column) used_columns_.insert(at, column);
}

std::vector<std::size_t> Table::unused_columns() const {
    auto columns = indices(end_column());
    std::erase_if(columns, [&](std::size_t column) {
        return std::ranges::binary_search(used_columns_, column) ||
               std::ranges::all_of(data_rows_, [&](std::size_t row) {
                   const auto text = cell(row, column);
                   return means_nothing(text) && !is_spreadsheet_error(text);
               });
    });
    return columns;
}

std::string Table::column_label(std::size_t column) const {
    if (const auto text = cell(header_row_, column); !text.empty()) return excerpt(text);
    auto letters = cell_name(0, column);
    letters.pop_back();
    return letters + " (no header)";
}

void Table::note_unused_columns(const Headers& descriptive) const {
    if (!notes_) return;
    std::vector<std::string> labels;
    for (const auto column : unused_columns()) {
        const std::string text(cell(header_row_, column));
        if (text.empty() || !find_in({text}, descriptive)) labels.push_back(column_label(column));
    }
    if (labels.empty()) return;
    note(place(), fmt::format("{} not used: {}",
                              counted(labels.size(), "filled column was", "filled columns were"),
                              listed(labels)));
}

void Table::note(const Place& place, std::string_view message) const {
    if (notes_) notes_->add(place, message);
}

void Table::refuse_error_cell(std::size_t row, Column column) const {
    if (const auto text = cell(row, column); is_spreadsheet_error(text)) {
        throw InputError(place(row, column),
                         fmt::format("{} is an error of the spreadsheet; mend the cell's formula, "
                                     "or type its value",
                                     excerpt(text)));
    }
}

std::size_t Table::require(const Headers& headers) const {
    if (const auto column = find(headers)) return *column;
    throw InputError(
        place(header_row_),
        fmt::format("the column '{}' is missing; add it, or correct its header", headers.front()));
}

std::string_view Table::cell(std::size_t row, Column column) const {
    const auto& cells = rows()[row];
    return column && *column < cells.size()
               ? without_idle_decimal(from_plain_text(trim(cells[*column])))
               : std::string_view{};
}

Place Table::place(std::size_t row, Column column) const {
    return {name_, row + 1, std::string(cell(header_row_, column))};
}

Sheet Table::own_sheet() const {
    const auto first = rows().begin();
    return {sheet().name,
            {first + static_cast<std::ptrdiff_t>(header_row_),
             first + static_cast<std::ptrdiff_t>(end_row())}};
}

std::vector<const Sheet*> Table::other_sheets() const {
    auto others = mapped(*sheets_, [](const Sheet& other) { return &other; });
    std::erase(others, &sheet());
    return others;
}

std::vector<Table> Table::further_tables(const std::vector<Headers>& landmarks,
                                         std::size_t least) const {
    std::vector<Table> tables;
    for (const auto* other : other_sheets()) {
        if (other->hidden || landmarks_in(*other, landmarks) < least) continue;
        auto& table = tables.emplace_back(*this);
        table.name_ = sheet_place(file_name_, *other);
        table.sheet_ = other - sheets_->data();
        table.header_row_ = guess_header(other->rows, landmarks).row;
        table.used_columns_.clear();
        table.data_rows_.clear();
        table.list_data_rows();
    }
    return tables;
}

void Table::note_unread_sheets(const std::vector<const Sheet*>& read) const {
    std::vector<std::string> names;
    for (const auto* other : other_sheets()) {
        if (!is_filled(*other) || std::ranges::find(read, other) != read.end()) continue;
        names.push_back(excerpt(other->name) + (other->hidden ? " (hidden)" : ""));
    }
    if (names.empty()) return;
    note({file_name_},
         fmt::format("the sheet {} was read, and {} not: {}", excerpt(sheet().name),
                     counted(names.size(), "other sheet was", "other sheets were"), listed(names)));
}

std::vector<std::string> Table::extras() const {
    auto found = workbook_ ? workbook_->extras() : std::vector<std::string>{};
    if (!std::ranges::all_of(std::span(rows()).first(header_row_),
                             [](const Cells& cells) { return is_blank(cells); })) {
        found.insert(found.begin(), "the title above the header");
    }
    return found;
}

std::string_view Table::extension() const {
    if (workbook_) return ".xlsx";
    return separator_ == '\t' ? ".tsv" : ".csv";
}

std::string Table::edited(std::span<const CellEdit> edits, std::size_t first_new_row,
                          std::size_t new_rows) const {
    const auto inserted = first_new_row < end_row() ? new_rows : 0;
    if (workbook_) {
        return workbook_->edited(sheet_,
                                 {edits, header_row_, first_new_row, inserted, used_columns_});
    }

    auto copy = rows();
    copy.insert(copy.begin() + static_cast<std::ptrdiff_t>(first_new_row), inserted, Cells{});
    for (const auto& edit : edits) {
        if (edit.row >= copy.size()) copy.resize(edit.row + 1);
        auto& cells = copy[edit.row];
        cells.resize(std::max({cells.size(), header().size(), edit.column + 1}));
        cells[edit.column] = as_plain_text(edit.text);
    }
    // Excel reads a CSV as UTF-8 only if it has the mark.
    std::string text(has_byte_order_mark_ ? byte_order_mark : "");
    for (const auto& cells : copy) text += delimited_line(cells, separator_);
    return text;
}

}  // namespace tutti
