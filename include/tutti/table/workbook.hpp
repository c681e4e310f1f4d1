#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tutti/table/input_file.hpp"
#include "tutti/table/sheet.hpp"

namespace tutti {

/// An .xlsx file. Edits touch only their cells, so formats, formulas and other sheets survive.
class Workbook {
public:
    explicit Workbook(const InputFile& file);

    std::vector<Sheet> sheets() const;

    /// The bytes of a copy in which the `sheet`-th sheet has been edited.
    std::string edited(std::size_t sheet, std::span<const CellEdit> edits) const;

private:
    struct SheetPart {
        std::string title;
        std::string part;
    };

    const InputFile& part(const std::string& name) const;

    std::string file_name_;
    std::vector<InputFile> parts_;
    std::vector<SheetPart> sheet_parts_;
    std::string strings_part_;
};

/// The bytes of an .xlsx file with these sheets. Text stays text, whatever it begins with.
std::string new_workbook(std::span<const Sheet> sheets);

}  // namespace tutti
