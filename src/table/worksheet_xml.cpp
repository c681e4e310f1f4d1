#include "table/worksheet_xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "table/limits.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t max_rows = 1U << 20U;
constexpr std::size_t max_columns = 1U << 14U;
constexpr std::size_t alphabet = 26;

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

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

std::string reference(std::size_t row, std::size_t column) {
    std::string letters;
    for (auto rest = column + 1; rest > 0; rest = (rest - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % alphabet));
    }
    return letters + std::to_string(row + 1);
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

std::string text_of(pugi::xml_node cell, std::span<const std::string> strings) {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return string_in(child_named(cell, "is"));

    std::string value = child_named(cell, "v").text().get();
    if (value.empty()) {
        // A formula that was never calculated must not pass for a blank.
        const auto formula = child_named(cell, "f");
        return formula.empty() || type == "str" ? "" : fmt::format("={}", formula.text().get());
    }
    if (type == "s") {
        const auto index = parse_count(value).value_or(strings.size());
        if (index >= strings.size()) throw InputError("a text is missing; save the file again");
        return strings[index];
    }
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    const auto number = type == "n" ? parse_number(value) : std::nullopt;
    return number ? fmt::format("{:.15g}", *number) : value;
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

}  // namespace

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

std::vector<Cells> read_worksheet(const InputFile& part, std::span<const std::string> strings) {
    const auto document = parse_xml(part);
    std::vector<Cells> rows;
    std::size_t cell_count = 0;
    std::size_t byte_count = 0;
    std::size_t row = 0;
    for (const auto row_node : child_named(document.document_element(), "sheetData")) {
        row = row_of(row_node, row);
        std::size_t column = 0;
        for (const auto cell : row_node) {
            column = column_of(cell, column);
            if (auto text = text_of(cell, strings); !text.empty()) {
                if (row >= max_rows || column >= max_columns || cell_count > max_cells ||
                    byte_count > max_input_bytes) {
                    throw InputError("a sheet holds over 50 million cells or 1 GiB; split it");
                }
                if (row >= rows.size()) rows.resize(row + 1);
                auto& cells = rows[row];
                if (column >= cells.size()) {
                    cell_count += column + 1 - cells.size();
                    cells.resize(column + 1);
                }
                byte_count += text.size();
                cells[column] = std::move(text);
            }
            ++column;
        }
        ++row;
    }
    return rows;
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
            cell.append_attribute("r") = reference(row, column).c_str();
            set_text(cell, text);
        }
    }
    return xml_bytes(document);
}

std::string edit_worksheet(const InputFile& part, std::span<const CellEdit> edits) {
    const auto document = parse_xml(part);
    auto sheet = document.document_element();
    // The stated extents are optional hints, which new cells would make false.
    sheet.remove_child(child_named(sheet, "dimension"));
    for (const auto& edit : edits) {
        auto row = child_at(child_named(sheet, "sheetData"), "row", edit.row,
                            std::to_string(edit.row + 1), row_of);
        row.remove_attribute("spans");
        set_text(child_at(row, "c", edit.column, reference(edit.row, edit.column), column_of),
                 edit.text);
    }
    return xml_bytes(document);
}

}  // namespace tutti
