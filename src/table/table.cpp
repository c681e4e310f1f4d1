#include "tutti/table/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tutti/core/collections.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/delimited.hpp"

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

}  // namespace

std::string sheet_place(const std::string& file_name, const Sheet& sheet) {
    return fmt::format("{}, sheet '{}'", file_name, sheet.name);
}

Table::Table(const InputFile& file, const std::vector<Headers>& landmarks) : name_(file.name) {
    if (file.bytes.starts_with("\xd0\xcf\x11\xe0")) {
        throw InputError(place(), "is an old or password-protected workbook; save it as .xlsx");
    }
    if (is_zip(file.bytes)) {
        read_workbook(file, landmarks);
    } else {
        read_text(file, landmarks);
    }
    const auto guess = sheets_.empty() ? HeaderGuess{} : guess_header(rows(), landmarks);
    if (guess.landmarks < 0) throw InputError(place(), "is empty; give a table with a header row");
    header_row_ = guess.row;
    if (guess.landmarks > 0) list_data_rows();
}

void Table::read_workbook(const InputFile& file, const std::vector<Headers>& landmarks) {
    sheets_ = workbook_.emplace(file).sheets();
    const auto scores = mapped(
        sheets_, [&](const Sheet& sheet) { return guess_header(sheet.rows, landmarks).landmarks; });
    sheet_ = std::ranges::max_element(scores) - scores.begin();
    if (sheets_.size() > 1) name_ = sheet_place(file.name, sheets_[sheet_]);
}

void Table::read_text(const InputFile& file, const std::vector<Headers>& landmarks) {
    const auto text = decode_text(file);
    has_byte_order_mark_ = file.bytes.starts_with(byte_order_mark);
    // A table of one column fits every separator; then its name decides.
    const std::string_view separators = format_ending(file.name) == ".csv" ? ",\t;|" : "\t,;|";
    const auto scores = mapped(separators, [&](char separator) {
        return guess_header(preview_delimited(text, separator), landmarks).landmarks;
    });
    separator_ = separators[std::ranges::max_element(scores) - scores.begin()];
    sheets_.push_back({{}, parse_delimited(text, separator_, file.name)});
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
    return find_in(header(), headers);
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
    return {sheets_[sheet_].name,
            {first + static_cast<std::ptrdiff_t>(header_row_),
             first + static_cast<std::ptrdiff_t>(end_row())}};
}

std::vector<const Sheet*> Table::other_sheets() const {
    auto others = mapped(sheets_, [](const Sheet& sheet) { return &sheet; });
    std::erase(others, &sheets_[sheet_]);
    return others;
}

std::string_view Table::extension() const {
    if (workbook_) return ".xlsx";
    return separator_ == '\t' ? ".tsv" : ".csv";
}

std::string Table::edited(std::span<const CellEdit> edits) const {
    if (workbook_) return workbook_->edited(sheet_, edits);

    auto copy = rows();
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
