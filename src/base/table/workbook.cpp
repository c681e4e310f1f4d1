#include "base/table/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/core/collections.hpp"
#include "base/table/archive.hpp"
#include "base/table/worksheet_xml.hpp"
#include "tutti/error.hpp"

namespace tutti {

Workbook::Workbook(const InputFile& file) : file_name_(file.name), parts_(archive_members(file)) {
    parse_at({file_name_}, [&] {
        std::map<std::string, std::string> part_by_id;
        const auto relations = parse_xml(part("xl/_rels/workbook.xml.rels"));
        for (const auto relation : relations.document_element()) {
            const auto target = attribute_named(relation, "Target");
            const auto name = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            part_by_id[attribute_named(relation, "Id")] = name;
            const auto type = attribute_named(relation, "Type");
            if (type.ends_with("/sharedStrings")) strings_part_ = name;
            if (type.ends_with("/styles")) styles_part_ = name;
        }
        const auto book = parse_xml(part("xl/workbook.xml"));
        counts_days_from_1904_ =
            child_named(book.document_element(), "workbookPr").attribute("date1904").as_bool();
        for (const auto sheet : child_named(book.document_element(), "sheets")) {
            sheet_parts_.push_back(
                {attribute_named(sheet, "name"), part_by_id[attribute_named(sheet, "id")],
                 is_one_of(attribute_named(sheet, "state"), {"hidden", "veryHidden"})});
        }
    });
}

const InputFile& Workbook::part(const std::string& name) const {
    const auto found = std::ranges::find(parts_, name, &InputFile::name);
    if (found == parts_.end()) {
        throw InputError(fmt::format("its part '{}' is missing; save it again as .xlsx", name));
    }
    return *found;
}

std::vector<Sheet> Workbook::sheets() const {
    return parse_at({file_name_}, [&] {
        CellLookup lookup{.counts_days_from_1904 = counts_days_from_1904_};
        if (!strings_part_.empty()) lookup.strings = read_shared_strings(part(strings_part_));
        if (!styles_part_.empty()) lookup.date_styles = read_date_styles(part(styles_part_));
        return mapped(sheet_parts_, [&](const SheetPart& sheet) {
            return Sheet{sheet.title, read_worksheet(part(sheet.part), lookup), sheet.hidden};
        });
    });
}

std::vector<std::string> Workbook::extras() const {
    bool formulas = false;
    bool styles = false;
    for (const auto& sheet : sheet_parts_) {
        const auto document = parse_xml(part(sheet.part));
        for_each_cell(document.document_element(), [&](auto, auto, pugi::xml_node cell) {
            formulas = formulas || !child_named(cell, "f").empty();
            styles = styles || cell.attribute("s").as_uint() != 0;
        });
    }
    const auto has_part = [&](std::string_view start) {
        return std::ranges::any_of(parts_, [&](auto& one) { return one.name.starts_with(start); });
    };
    std::vector<std::string> found;
    if (formulas) found.emplace_back("formulas (their values are kept)");
    if (has_part("xl/comments")) found.emplace_back("comments");
    if (has_part("xl/charts/") || has_part("xl/media/")) found.emplace_back("charts and pictures");
    if (styles || has_part("xl/tables/")) found.emplace_back("formatting");
    return found;
}

}  // namespace tutti
