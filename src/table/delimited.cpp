#include "tutti/table/delimited.hpp"

#include <csv.h>
#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <memory>
#include <new>

#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

constexpr char no_quotes = '\0';

struct Parsed {
    std::vector<Cells> rows{1};
    bool complete = false;
};

void add_cell(void* text, std::size_t size, void* parsed) {
    auto& cells = static_cast<Parsed*>(parsed)->rows.back();
    cells.emplace_back(std::string_view(static_cast<const char*>(text), size));
}

void end_row(int /*terminator*/, void* parsed) {
    auto& rows = static_cast<Parsed*>(parsed)->rows;
    const auto width = rows.back().size();
    rows.emplace_back().reserve(width);
}

/// Strict, because a lenient parser lets one stray quote swallow the rows after it.
Parsed parse(std::string_view text, char separator, char quote) {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> release(&parser, csv_free);
    csv_set_delim(&parser, separator);
    csv_set_quote(&parser, quote);
    csv_set_blk_size(&parser, 1U << 20U);

    Parsed parsed;
    parsed.complete =
        csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &parsed) == text.size() &&
        csv_fini(&parser, add_cell, end_row, &parsed) == 0;
    if (csv_error(&parser) == CSV_ENOMEM) throw std::bad_alloc();
    parsed.rows.pop_back();
    return parsed;
}

bool has_quoted_cell(const std::vector<Cells>& rows) {
    return std::ranges::any_of(rows, [](const Cells& cells) {
        return std::ranges::any_of(cells, [](const auto& cell) { return cell.starts_with('"'); });
    });
}

bool would_run(std::string_view text) {
    const auto trimmed = trim(text);
    return trimmed.size() > 1 && trimmed.substr(0, 1).find_first_of("=+-@") == 0 &&
           !parse_number(trimmed);
}

}  // namespace

std::string decode_text(const InputFile& file) {
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<int>(file.bytes.size());
    int mark = 0;
    const char* encoding = ucnv_detectUnicodeSignature(file.bytes.data(), size, &mark, &status);
    icu::UnicodeString text(file.bytes.data() + mark, size - mark,
                            encoding != nullptr ? encoding : "UTF-8");

    std::string decoded;
    text.toUTF8String(decoded);
    std::size_t length = 0;
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        if (decoded[i] == '\r' && decoded[i + 1] == '\n') continue;
        decoded[length++] = decoded[i] == '\r' ? '\n' : decoded[i];
    }
    decoded.resize(length);

    // ICU writes U+FFFD for bytes that are no character; a file may also hold that sign itself.
    const std::string_view replacement = "\ufffd";
    const bool replaced = encoding == nullptr && file.bytes.find(replacement) == std::string::npos;
    const auto fault = std::min(decoded.find('\0'), replaced ? decoded.find(replacement) : length);
    if (fault < length) {
        const auto line = 1 + std::count(decoded.data(), decoded.data() + fault, '\n');
        throw InputError({file.name, static_cast<std::size_t>(line)},
                         "this is not UTF-8 text; save the file as 'CSV UTF-8' or as .xlsx");
    }
    return decoded;
}

std::vector<Cells> parse_delimited(std::string_view text, char separator,
                                   const std::string& file_name) {
    auto quoted = parse(text, separator, '"');
    if (quoted.complete) return std::move(quoted.rows);

    // Quotes are ordinary characters where none opens a cell, and in the TSV of reading systems.
    auto literal = parse(text, separator, no_quotes);
    if (separator == '\t' || !has_quoted_cell(literal.rows)) return std::move(literal.rows);
    throw InputError({file_name, quoted.rows.size() + 1},
                     "a quotation mark is unpaired; put the whole cell in quotes and double "
                     "those inside it");
}

std::vector<Cells> preview_delimited(std::string_view text, char separator) {
    const auto start = text.substr(0, 1U << 16U);
    return parse(start, separator, no_quotes).rows;
}

std::string delimited_line(const Cells& cells, char separator) {
    const std::string special{separator, '"', '\n', '\r'};
    std::string line;
    for (const auto& cell : cells) {
        if (&cell != cells.data()) line += separator;
        if (cell.find_first_of(special) == std::string::npos) {
            line += cell;
            continue;
        }
        std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
        csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
        line += quoted;
    }
    return line + '\n';
}

std::string as_plain_text(std::string_view text) {
    return fmt::format("{}{}", would_run(text) ? "'" : "", text);
}

std::string_view from_plain_text(std::string_view cell) {
    return cell.starts_with('\'') && would_run(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace tutti
