#include <fmt/core.h>

#include "base/table/workbook.hpp"
#include "base/table/worksheet_xml.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::string_view schemas = "http://schemas.openxmlformats.org";

std::string relation(std::size_t id, std::string_view type, std::string_view target) {
    return fmt::format(
        R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)",
        id, schemas, type, target);
}

std::string relations(std::string_view list) {
    return fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)",
                       schemas, list);
}

std::string content_type(std::string_view part, std::string_view kind) {
    return fmt::format(
        R"(<Override PartName="/xl/{}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
        part, kind);
}

}  // namespace

std::string new_workbook(std::span<const Sheet> sheets) {
    pugi::xml_document book;
    auto root = book.append_child("workbook");
    root.append_attribute("xmlns") = fmt::format("{}/spreadsheetml/2006/main", schemas).c_str();
    root.append_attribute("xmlns:r") =
        fmt::format("{}/officeDocument/2006/relationships", schemas).c_str();
    auto list = root.append_child("sheets");

    std::vector<InputFile> parts;
    std::string links;
    auto types = content_type("workbook.xml", "sheet.main");
    for (const auto& [name, rows, hidden] : sheets) {
        if (name.size() > 31 || name.find_first_of("[]:*?/\\") != std::string::npos) {
            throw InputError(fmt::format(
                "'{}' cannot be the name of a sheet; shorten it, or choose another", name));
        }
        const auto number = parts.size() + 1;
        const auto part = fmt::format("worksheets/sheet{}.xml", number);
        auto entry = list.append_child("sheet");
        entry.append_attribute("name") =
            (name.empty() ? fmt::format("Sheet{}", number) : name).c_str();
        entry.append_attribute("sheetId") = number;
        if (hidden) entry.append_attribute("state") = "hidden";
        entry.append_attribute("r:id") = fmt::format("rId{}", number).c_str();
        links += relation(number, "worksheet", part);
        types += content_type(part, "worksheet");
        parts.push_back({"xl/" + part, new_worksheet(rows)});
    }
    parts.insert(
        parts.begin(),
        {{"[Content_Types].xml",
          fmt::format(
              R"(<Types xmlns="{}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{}</Types>)",
              schemas, types)},
         {"_rels/.rels", relations(relation(1, "officeDocument", "xl/workbook.xml"))},
         {"xl/_rels/workbook.xml.rels", relations(links)},
         {"xl/workbook.xml", xml_bytes(book)}});
    return zip(parts);
}

}  // namespace tutti
