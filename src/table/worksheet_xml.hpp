#pragma once

#include <pugixml.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/table/input_file.hpp"
#include "tutti/table/sheet.hpp"

// The XML of one sheet of a workbook (ECMA-376, SpreadsheetML).
namespace tutti {

pugi::xml_document parse_xml(const InputFile& part);
std::string xml_bytes(const pugi::xml_document& document);

/// These go by local name, since some writers put a namespace prefix on every tag.
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
std::string attribute_named(pugi::xml_node node, std::string_view name);

std::vector<std::string> read_shared_strings(const InputFile& part);
std::vector<Cells> read_worksheet(const InputFile& part, std::span<const std::string> strings);
std::string new_worksheet(std::span<const Cells> rows);
std::string edit_worksheet(const InputFile& part, std::span<const CellEdit> edits);

}  // namespace tutti
