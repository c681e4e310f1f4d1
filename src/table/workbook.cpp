#include "tutti/table/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "table/archive.hpp"
#include "table/worksheet_xml.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/error.hpp"

namespace tutti {

Workbook::Workbook(const InputFile& file) : file_name_(file.name), parts_(archive_members(file)) {
    parse_at({file_name_}, [&] {
        std::map<std::string, std::string> part_by_id;
        const auto relations = parse_xml(part("xl/_rels/workbook.xml.rels"));
        for (const auto relation : relations.document_element()) {
            const auto target = attribute_named(relation, "Target");
            const auto name = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            part_by_id[attribute_named(relation, "Id")] = name;
            if (attribute_named(relation, "Type").ends_with("/sharedStrings")) strings_part_ = name;
        }
        const auto book = parse_xml(part("xl/workbook.xml"));
        for (const auto sheet : child_named(book.document_element(), "sheets")) {
            sheet_parts_.push_back(
                {attribute_named(sheet, "name"), part_by_id[attribute_named(sheet, "id")]});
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
        std::vector<std::string> strings;
        if (!strings_part_.empty()) strings = read_shared_strings(part(strings_part_));
        return mapped(sheet_parts_, [&](const SheetPart& sheet) {
            return Sheet{sheet.title, read_worksheet(part(sheet.part), strings)};
        });
    });
}

std::string Workbook::edited(std::size_t sheet, std::span<const CellEdit> edits) const {
    auto parts = parts_;
    auto& changed = *std::ranges::find(parts, sheet_parts_.at(sheet).part, &InputFile::name);
    changed.bytes = edit_worksheet(changed, edits);
    return zip(parts);
}

}  // namespace tutti
