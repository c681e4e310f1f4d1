#pragma once

#include <pugixml.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"

// The XML of one sheet of a workbook (ECMA-376, SpreadsheetML).
namespace tutti {

pugi::xml_document parse_xml(const InputFile& part);
std::string xml_bytes(const pugi::xml_document& document);

/// These go by local name, since some writers put a namespace prefix on every tag.
std::string_view local_name(std::string_view name);
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
std::string attribute_named(pugi::xml_node node, std::string_view name);

void set_attribute(pugi::xml_node node, const char* name, const std::string& value);

using CellVisitor = std::function<void(std::size_t row, std::size_t column, pugi::xml_node cell)>;
void for_each_cell(pugi::xml_node sheet, const CellVisitor& visit);

/// Makes the cell if the sheet leaves it out.
pugi::xml_node cell_at(pugi::xml_node sheet, std::size_t row, std::size_t column);
void set_text(pugi::xml_node cell, const std::string& text);

/// What the cells of all sheets refer to.
struct CellLookup {
    std::vector<std::string> strings{};
    std::vector<bool> date_styles{};  ///< whether each style shows its number as a date
    bool counts_days_from_1904 = false;
};

std::vector<std::string> read_shared_strings(const InputFile& part);
std::vector<bool> read_date_styles(const InputFile& part);
std::vector<Cells> read_worksheet(const InputFile& part, const CellLookup& lookup);
std::string new_worksheet(std::span<const Cells> rows);

}  // namespace tutti
