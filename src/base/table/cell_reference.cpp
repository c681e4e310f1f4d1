#include "base/table/cell_reference.hpp"

#include <algorithm>

#include "base/core/text.hpp"

namespace tutti {
namespace {

std::string column_name(std::size_t column) {
    std::string letters;
    for (auto rest = column + 1; rest > 0; rest = (rest - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % alphabet));
    }
    return letters;
}

/// Takes the letters or the digits of a corner off the front of `text`.
CellRange::Coordinate take_coordinate(std::string_view& text, char zero, std::size_t base,
                                      std::size_t if_absent) {
    const bool is_fixed = text.starts_with('$');
    const char lowest = zero == '0' ? '0' : 'A';
    std::size_t end = is_fixed ? 1 : 0;
    std::size_t number = 0;
    for (; end < text.size() && number <= max_rows; ++end) {
        if (static_cast<std::size_t>(text[end] - lowest) >= base) break;
        number = number * base + (text[end] - zero);
    }
    if (number == 0) return {if_absent, true, false};
    text.remove_prefix(end);
    return {number - 1, is_fixed};
}

std::optional<CellRange::Corner> parse_corner(std::string_view text, bool is_last) {
    const auto column = take_coordinate(text, 'A' - 1, alphabet, is_last ? max_columns - 1 : 0);
    const auto row = take_coordinate(text, '0', 10, is_last ? max_rows - 1 : 0);
    if (!text.empty() || row.index >= max_rows || column.index >= max_columns ||
        !(row.is_written || column.is_written)) {
        return std::nullopt;
    }
    return CellRange::Corner{row, column};
}

std::string corner_text(const CellRange::Corner& corner) {
    const auto part = [](const CellRange::Coordinate& coordinate, const std::string& name) {
        if (!coordinate.is_written) return std::string();
        return coordinate.is_fixed ? '$' + name : name;
    };
    return part(corner.column, column_name(corner.column.index)) +
           part(corner.row, std::to_string(corner.row.index + 1));
}

bool is_word_character(char c) {
    return is_name_character(c) || c == '$' || c == '.' || c == ':' ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// A quoted text, a bracketed name, a word, or else one character.
std::string_view first_token(std::string_view formula) {
    const char first = formula.front();
    if (first == '[') return formula.substr(0, std::min(formula.find(']'), formula.size()) + 1);
    if (first == '"' || first == '\'') {
        std::size_t end = 0;
        while (end < formula.size() && formula[end] == first) {
            end = std::min(formula.find(first, end + 1), formula.size()) + 1;
        }
        return formula.substr(0, end);
    }
    const auto length = std::ranges::find_if_not(formula, is_word_character) - formula.begin();
    return formula.substr(0, std::max<std::ptrdiff_t>(length, 1));
}

std::string unquoted(std::string_view name) {
    if (!name.starts_with('\'')) return std::string(name);
    std::string plain;
    for (std::size_t i = 1; i + 1 < name.size(); i += name[i] == '\'' ? 2 : 1) plain += name[i];
    return plain;
}

}  // namespace

std::string cell_name(std::size_t row, std::size_t column) {
    return column_name(column) + std::to_string(row + 1);
}

bool CellRange::holds(std::size_t row, std::size_t column) const {
    return row >= first.row.index && row <= last.row.index && column >= first.column.index &&
           column <= last.column.index;
}

std::string CellRange::text() const {
    return is_one_cell ? corner_text(first) : corner_text(first) + ':' + corner_text(last);
}

std::optional<CellRange> parse_range(std::string_view text) {
    const auto colon = text.find(':');
    const auto first = parse_corner(text.substr(0, colon), false);
    if (!first) return std::nullopt;
    if (colon == std::string_view::npos) {
        if (!first->row.is_written || !first->column.is_written) return std::nullopt;
        return CellRange{*first, *first, true};
    }
    const auto last = parse_corner(text.substr(colon + 1), true);
    if (!last) return std::nullopt;
    return CellRange{*first, *last};
}

std::string with_ranges_visited(std::string_view formula, const RangeVisitor& visit) {
    std::string visited;
    std::string sheet;
    while (!formula.empty()) {
        const auto token = first_token(formula);
        formula.remove_prefix(token.size());
        if (formula.starts_with('!')) {
            sheet = unquoted(token);
            visited.append(token) += '!';
            formula.remove_prefix(1);
            continue;
        }
        // LOG10 is a cell, and LOG10( a function.
        auto range = formula.starts_with('(') ? std::nullopt : parse_range(token);
        if (range) visit(sheet, *range);
        visited += range ? range->text() : std::string(token);
        sheet.clear();
    }
    return visited;
}

}  // namespace tutti
