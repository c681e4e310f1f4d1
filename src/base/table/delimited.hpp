#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"

namespace tutti {

inline constexpr std::string_view byte_order_mark = "\ufeff";

/// The file's text as UTF-8 with "\n" line ends. Its encoding is the one that a byte-order mark
/// gives, else the one that the user named, else UTF-8.
std::string decode_text(const InputFile& file);

/// The rows of CSV or TSV text. Faults are reported against `file_name`.
std::vector<Cells> parse_delimited(std::string_view text, char separator,
                                   const std::string& file_name);

/// The first rows, as well as they can be read: enough to tell whether a separator fits.
std::vector<Cells> preview_delimited(std::string_view text, char separator);

/// One row and its line end, with quotes where a cell needs them.
std::string delimited_line(const Cells& cells, char separator);

/// Marks text that a spreadsheet would otherwise run as a formula.
std::string as_plain_text(std::string_view text);

/// Takes that mark off again.
std::string_view from_plain_text(std::string_view cell);

}  // namespace tutti
