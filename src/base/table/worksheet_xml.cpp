#include "base/table/worksheet_xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <sstream>

#include "base/core/text.hpp"
#include "base/table/cell_reference.hpp"
#include "base/table/limits.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// A row or cell without a reference follows the one before it, so `next` is that place.
std::size_t row_of(pugi::xml_node row, std::size_t next) {
    return row.attribute("r").as_ullong(next + 1) - 1;
}

std::size_t column_of(pugi::xml_node cell, std::size_t next) {
    std::size_t column = 0;
    for (const char c : std::string_view(cell.attribute("r").value())) {
        if (c >= 'A' && c <= 'Z') column = column * alphabet + (c - 'A' + 1);
    }
    return column == 0 ? next : column - 1;
}

/// A string is one <t>, or a series of formatted runs with a <t> each.
std::string string_in(pugi::xml_node item) {
    std::string text = child_named(item, "t").text().get();
    for (const auto run : item.children()) {
        if (local_name(run.name()) == "r") text += child_named(run, "t").text().get();
    }
    constexpr std::string_view carriage_return = "_x000D_";
    for (auto at = text.find(carriage_return); at != std::string::npos;
         at = text.find(carriage_return, at)) {
        text.erase(at, carriage_return.size());
    }
    return text;
}

/// Whether a number format shows a day, a month or a year.
bool is_date_format(std::string_view code) {
    std::string letters;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == '"' || code[i] == '[') {
            i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
        } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
            ++i;
        } else {
            letters += code[i];
        }
    }
    letters = lower_case(letters);
    return letters.find_first_of("dy") != std::string::npos ||
           letters.find("mmm") != std::string::npos;
}

/// The formats that a workbook need not spell out (ECMA-376, 18.8.30).
bool is_built_in_date_format(unsigned id) {
    return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 34 && id <= 36) ||
           (id >= 50 && id <= 58);
}

std::string number_text(double number, std::size_t style, const CellLookup& lookup) {
    using namespace std::chrono;
    constexpr double days_to_2199 = 109'000;
    if (style >= lookup.date_styles.size() || !lookup.date_styles[style] || number < 1 ||
        number > days_to_2199) {
        return fmt::format("{:.15g}", number);
    }
    const sys_days epoch = lookup.counts_days_from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30;
    const year_month_day date = epoch + days(static_cast<int>(number));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string text_of(pugi::xml_node cell, const CellLookup& lookup) {
    const auto& strings = lookup.strings;
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return string_in(child_named(cell, "is"));

    std::string value = child_named(cell, "v").text().get();
    if (value.empty()) {
        // A formula that was never calculated must not pass for a blank.
        const auto formula = child_named(cell, "f");
        if (type == "e") return "#N/A";
        const bool gave_empty_text = type == "str" && !child_named(cell, "v").empty();
        return formula.empty() || gave_empty_text ? "" : fmt::format("={}", formula.text().get());
    }
    if (type == "s") {
        const auto index = parse_count(value).value_or(strings.size());
        if (index >= strings.size()) throw InputError("a text is missing; save the file again");
        return strings[index];
    }
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    const auto number = type == "n" ? parse_number(value) : std::nullopt;
    return number ? number_text(*number, cell.attribute("s").as_uint(), lookup) : value;
}

pugi::xml_node add_child(pugi::xml_node parent, std::string_view name, pugi::xml_node before = {}) {
    const std::string_view parent_name = parent.name();
    const auto tag = fmt::format("{}{}", parent_name.substr(0, parent_name.find(':') + 1), name);
    return before.empty() ? parent.append_child(tag.c_str())
                          : parent.insert_child_before(tag.c_str(), before);
}

/// The row or cell at `index`, made if the sheet leaves it out.
template <class IndexOf>
pugi::xml_node child_at(pugi::xml_node parent, std::string_view name, std::size_t index,
                        const std::string& reference, IndexOf index_of) {
    auto child = parent.first_child();
    for (std::size_t next = 0; !child.empty(); child = child.next_sibling()) {
        if (child.type() != pugi::node_element) continue;
        const auto here = index_of(child, next);
        if (here == index) return child;
        if (here > index) break;
        next = here + 1;
    }
    auto added = add_child(parent, name, child);
    added.append_attribute("r") = reference.c_str();
    return added;
}

/// The rows of a sheet as they fill, within the limits on size.
class SheetCells {
public:
    void set(std::size_t row, std::size_t column, std::string text) {
        if (row >= max_rows || column >= max_columns || cell_count_ > max_cells ||
            byte_count_ > max_input_bytes) {
            throw InputError("a sheet holds over 50 million cells or 1 GiB; split it");
        }
        if (row >= rows_.size()) rows_.resize(row + 1);
        auto& cells = rows_[row];
        ++cell_count_;
        if (column >= cells.size()) {
            cell_count_ += column - cells.size();
            cells.resize(column + 1);
        }
        byte_count_ += text.size();
        cells[column] = std::move(text);
    }

    void fill_merged(const std::vector<CellRange>& ranges) {
        // Tall ranges first, since a row that one of them enters is no caption.
        for (const bool tall : {true, false}) {
            for (const auto& range : ranges) {
                if (tall == (range.last.row.index > range.first.row.index)) fill(range);
            }
        }
    }

    std::vector<Cells> take_rows() { return std::move(rows_); }

private:
    void fill(const CellRange& range) {
        const auto top = range.first.row.index;
        const auto left = range.first.column.index;
        if (top >= rows_.size() || left >= rows_[top].size() || rows_[top][left].empty()) return;
        const auto filled = [](const std::string& cell) { return !cell.empty(); };
        if (range.last.column.index > left && std::ranges::count_if(rows_[top], filled) == 1) {
            return;
        }

        const auto text = rows_[top][left];
        const auto end = std::min(range.last.row.index + 1, rows_.size());
        for (auto row = top; row < end; ++row) {
            // A row with nothing of its own is only a gap.
            if (rows_[row].empty()) continue;
            for (auto column = left; column <= range.last.column.index; ++column) {
                set(row, column, text);
            }
        }
    }

    std::vector<Cells> rows_;
    std::size_t cell_count_ = 0;
    std::size_t byte_count_ = 0;
};

}  // namespace

void set_text(pugi::xml_node cell, const std::string& text) {
    cell.remove_children();
    cell.remove_attribute("t");
    if (!text.empty() && text.size() < 10 && std::ranges::all_of(text, is_digit) &&
        (text == "0" || text[0] != '0')) {
        add_child(cell, "v").text() = text.c_str();
        return;
    }
    cell.append_attribute("t") = "inlineStr";
    add_child(add_child(cell, "is"), "t").text() = on_one_line(text).c_str();
}

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

void set_attribute(pugi::xml_node node, const char* name, const std::string& value) {
    auto attribute = node.attribute(name);
    (attribute.empty() ? node.append_attribute(name) : attribute).set_value(value.c_str());
}

void for_each_cell(pugi::xml_node sheet, const CellVisitor& visit) {
    std::size_t row = 0;
    for (const auto row_node : child_named(sheet, "sheetData")) {
        row = row_of(row_node, row);
        std::size_t column = 0;
        for (const auto cell : row_node) {
            if (cell.type() != pugi::node_element) continue;
            column = column_of(cell, column);
            visit(row, column++, cell);
        }
        ++row;
    }
}

pugi::xml_node cell_at(pugi::xml_node sheet, std::size_t row, std::size_t column) {
    auto row_node =
        child_at(child_named(sheet, "sheetData"), "row", row, std::to_string(row + 1), row_of);
    row_node.remove_attribute("spans");
    return child_at(row_node, "c", column, cell_name(row, column), column_of);
}

pugi::xml_document parse_xml(const InputFile& part) {
    pugi::xml_document document;
    const auto result = document.load_buffer(
        part.bytes.data(), part.bytes.size(),
        pugi::parse_default | pugi::parse_declaration | pugi::parse_ws_pcdata_single);
    if (!result) {
        throw InputError(fmt::format("its part {} is damaged ({}); save the file again", part.name,
                                     result.description()));
    }
    return document;
}

std::string xml_bytes(const pugi::xml_document& document) {
    std::ostringstream xml;
    document.save(xml, "", pugi::format_raw);
    return xml.str();
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

std::string attribute_named(pugi::xml_node node, std::string_view name) {
    return node.find_attribute([&](auto found) { return local_name(found.name()) == name; })
        .value();
}

std::vector<std::string> read_shared_strings(const InputFile& part) {
    const auto document = parse_xml(part);
    std::vector<std::string> strings;
    for (const auto item : document.document_element()) strings.push_back(string_in(item));
    return strings;
}

std::vector<bool> read_date_styles(const InputFile& part) {
    const auto document = parse_xml(part);
    std::map<unsigned, bool> spelt_out;
    for (const auto format : child_named(document.document_element(), "numFmts")) {
        spelt_out[format.attribute("numFmtId").as_uint()] =
            is_date_format(format.attribute("formatCode").value());
    }
    std::vector<bool> styles;
    for (const auto style : child_named(document.document_element(), "cellXfs")) {
        const auto id = style.attribute("numFmtId").as_uint();
        styles.push_back(spelt_out.contains(id) ? spelt_out[id] : is_built_in_date_format(id));
    }
    return styles;
}

std::vector<Cells> read_worksheet(const InputFile& part, const CellLookup& lookup) {
    const auto document = parse_xml(part);
    const auto sheet = document.document_element();
    SheetCells grid;
    for_each_cell(sheet, [&](std::size_t row, std::size_t column, pugi::xml_node cell) {
        if (auto text = text_of(cell, lookup); !text.empty()) {
            grid.set(row, column, std::move(text));
        }
    });
    std::vector<CellRange> merged;
    for (const auto merge : child_named(sheet, "mergeCells")) {
        if (const auto range = parse_range(attribute_named(merge, "ref"))) merged.push_back(*range);
    }
    grid.fill_merged(merged);
    return grid.take_rows();
}

std::string new_worksheet(std::span<const Cells> rows) {
    constexpr std::size_t longest_text = 32'767;
    pugi::xml_document document;
    auto sheet = document.append_child("worksheet");
    sheet.append_attribute("xmlns") = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    const auto data = add_child(sheet, "sheetData");
    for (std::size_t row = 0; row < rows.size(); ++row) {
        auto row_node = add_child(data, "row");
        row_node.append_attribute("r") = row + 1;
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const auto& text = rows[row][column];
            if (row >= max_rows || column >= max_columns || text.size() > longest_text) {
                throw InputError(
                    "a cell or a sheet is larger than .xlsx allows; write CSV instead");
            }
            if (text.empty()) continue;
            auto cell = add_child(row_node, "c");
            cell.append_attribute("r") = cell_name(row, column).c_str();
            set_text(cell, text);
        }
    }
    return xml_bytes(document);
}

}  // namespace tutti
