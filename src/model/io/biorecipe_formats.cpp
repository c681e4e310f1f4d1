#include "base/core/collections.hpp"
#include "base/table/delimited.hpp"
#include "base/table/workbook.hpp"
#include "model/io/model_format.hpp"
#include "model/io/readers.hpp"

namespace tutti {
namespace {

std::vector<std::string> lost_in_text(const ModelFile& source) {
    auto lost = source.extras();
    if (source.as_sheets().size() > 1) lost.emplace_back("the other sheets");
    return lost;
}

std::string as_text(const ModelFile& source, char separator) {
    for (const auto& element : source.model().elements) {
        if (element.table) {
            refuse_to_write("A text file", element, "its truth table needs a sheet of its own");
        }
    }
    const auto sheets = source.as_sheets();
    std::string text;
    for (const auto& cells : sheets.front().rows) {
        text += delimited_line(mapped(cells, as_plain_text), separator);
    }
    return text;
}

Conversion write_workbook(const ModelFile& source, const std::string& name,
                          std::size_t /*scenario*/) {
    return {{file_holding(name, new_workbook(source.as_sheets()))}, source.extras()};
}

Conversion write_text_table(const ModelFile& source, const std::string& name,
                            std::size_t /*scenario*/) {
    return {{file_holding(name, as_text(source, format_ending(name) == ".csv" ? ',' : '\t'))},
            lost_in_text(source)};
}

}  // namespace

ModelFormat workbook_format() {
    return {
        ".xlsx",
        [](const ModelFileStart& start) { return start.ending == ".xlsx" || is_zip(start.text); },
        open_biorecipe, write_workbook};
}

/// It takes whatever no other format recognises.
ModelFormat text_table_format() {
    return {".csv .tsv", [](const ModelFileStart& /*start*/) { return true; }, open_biorecipe,
            write_text_table};
}

}  // namespace tutti
