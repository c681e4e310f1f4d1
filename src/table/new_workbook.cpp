#include <xlsxwriter.h>

#include <cstdio>
#include <memory>
#include <stdexcept>

#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/workbook.hpp"

namespace tutti {

std::string new_workbook(std::span<const Sheet> sheets) {
    // The library writes only to a path, so it is given that of a nameless temporary file.
    const std::unique_ptr<FILE, decltype(&std::fclose)> file(std::tmpfile(), std::fclose);
    if (!file) throw std::runtime_error("could not make a temporary file");
    const auto path = "/dev/fd/" + std::to_string(fileno(file.get()));
    auto* book = workbook_new(path.c_str());
    if (book == nullptr) throw std::bad_alloc();
    // A fixed date, so that equal tables give equal files.
    lxw_doc_properties properties{};
    properties.created = 1;
    workbook_set_properties(book, &properties);

    bool fits = true;
    for (const auto& [name, rows] : sheets) {
        auto* sheet = workbook_add_worksheet(book, name.empty() ? nullptr : name.c_str());
        fits = fits && sheet != nullptr;
        for (lxw_row_t row = 0; fits && row < rows.size(); ++row) {
            for (lxw_col_t column = 0; fits && column < rows[row].size(); ++column) {
                const auto& text = rows[row][column];
                const auto count = parse_count(text);
                const auto error =
                    count && std::to_string(*count) == text
                        ? worksheet_write_number(sheet, row, column, *count, nullptr)
                        : worksheet_write_string(sheet, row, column, text.c_str(), nullptr);
                fits = error == LXW_NO_ERROR;
            }
        }
    }
    const auto error = workbook_close(book);
    if (!fits) throw InputError("a cell or a sheet is larger than .xlsx allows; write CSV instead");
    if (error != LXW_NO_ERROR) throw std::runtime_error(lxw_strerror(error));
    return read_files(path).front().bytes;
}

}  // namespace tutti
