#include "base/table/delimited.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/core/text.hpp"
#include "base/table/limits.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

enum class Quotes : std::uint8_t { enclose, are_text };

struct Parsed {
    std::vector<Cells> rows;
    bool complete = true;
};

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Takes a quoted cell off the front of `text`, up to its closing quote. Absent if there is none.
std::optional<std::string> take_quoted(std::string_view& text) {
    std::string cell;
    for (text.remove_prefix(text.find('"')); text.starts_with('"'); cell += '"') {
        const auto close = text.find('"', 1);
        if (close == std::string_view::npos) return std::nullopt;
        cell += text.substr(1, close - 1);
        text.remove_prefix(close + 1);
    }
    cell.pop_back();
    return cell;
}

/// Strict, because a lenient parser lets one stray quote swallow the rows after it.
Parsed parse(std::string_view text, char separator, Quotes quotes) {
    const auto bare_cell = [&] {
        return text.substr(0, std::ranges::find_if(text, [&](char c) {
                                  return c == separator || c == '\n';
                              }) - text.begin());
    };
    Parsed parsed;
    Cells cells;
    while (!text.empty() || !cells.empty()) {
        auto rest = bare_cell();
        if (quotes == Quotes::enclose && rest.find('"') != std::string_view::npos) {
            auto cell = without_spaces(rest).starts_with('"') ? take_quoted(text) : std::nullopt;
            rest = bare_cell();
            if (!cell || !without_spaces(rest).empty()) return {std::move(parsed.rows), false};
            cells.push_back(std::move(*cell));
        } else if (!cells.empty() || !text.starts_with('\n')) {
            cells.emplace_back(without_spaces(rest));
        }
        text.remove_prefix(rest.size());
        if (!text.starts_with(separator)) {
            parsed.rows.push_back(std::exchange(cells, {}));
            cells.reserve(parsed.rows.back().size());
        }
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    return parsed;
}

bool has_quoted_cell(const std::vector<Cells>& rows) {
    return std::ranges::any_of(rows, [](const Cells& cells) {
        return std::ranges::any_of(cells, [](const auto& cell) { return cell.starts_with('"'); });
    });
}

void unify_line_ends(std::string& text) {
    auto length = std::min(text.find('\r'), text.size());
    for (auto i = length; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] == '\n') continue;
        text[length++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(length);
}

/// The bytes before the first that is no part of a character.
std::size_t length_of_utf8(std::string_view text) {
    for (std::size_t next = 0; next < text.size();) {
        const auto start = next;
        UChar32 character = 0;
        U8_NEXT(text, next, text.size(), character);
        if (character < 0) return start;
    }
    return text.size();
}

std::string to_utf8(std::string_view bytes, const char* encoding, const std::string& file_name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
    if (U_FAILURE(status) != 0) {
        throw InputError({"--encoding"},
                         fmt::format("{} is not known; give a name such as windows-1252 (western "
                                     "Europe), windows-1253 (Greek) or macintosh",
                                     excerpt(encoding)));
    }
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    const icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()),
                                  converter.getAlias(), status);
    if (U_FAILURE(status) != 0) {
        throw InputError({file_name}, fmt::format("this is not {} text; save it as UTF-8, or name "
                                                  "its code page with --encoding",
                                                  encoding));
    }
    std::string decoded;
    return text.toUTF8String(decoded);
}

bool would_run(std::string_view text) {
    text.remove_prefix(leading_space(text));
    if (text.empty() || (text[0] != '=' && text[0] != '+' && text[0] != '-' && text[0] != '@')) {
        return false;
    }
    return trim(text).size() > 1 && !parse_number(text);
}

}  // namespace

std::string decode_text(const InputFile& file) {
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<int>(file.bytes.size());
    int mark = 0;
    const char* encoding = ucnv_detectUnicodeSignature(file.bytes.data(), size, &mark, &status);
    if (encoding == nullptr && !file.encoding.empty()) encoding = file.encoding.c_str();
    auto decoded = encoding == nullptr
                       ? file.bytes
                       : to_utf8(std::string_view(file.bytes).substr(mark), encoding, file.name);
    if (mark == 0 && decoded.size() > file.bytes.size() &&
        length_of_utf8(file.bytes) == file.bytes.size()) {
        file.note({file.name}, fmt::format("was read as {}, as --encoding says, but looks like "
                                           "UTF-8; if so, save it as 'UTF-8 with BOM'",
                                           file.encoding));
    }
    unify_line_ends(decoded);

    if (const auto fault = std::min(decoded.find('\0'), length_of_utf8(decoded));
        fault < decoded.size()) {
        const auto line = 1 + std::count(decoded.data(), decoded.data() + fault, '\n');
        const Place place{file.name, static_cast<std::size_t>(line)};
        if (decoded[fault] == '\0') {
            throw InputError(place,
                             "this has a zero byte, so it is no text, or is UTF-16 without its "
                             "mark; save it as UTF-8");
        }
        throw InputError(
            place,
            "this is not UTF-8 text, and a Windows code page does not say which it is "
            "(one byte is β or â); name it, as in --encoding windows-1252, or save it as UTF-8, in "
            "Excel as 'CSV UTF-8' or .xlsx");
    }
    return decoded;
}

std::vector<Cells> parse_delimited(std::string_view text, char separator,
                                   const std::string& file_name) {
    // A cell takes far more memory than its separator does.
    if (std::ranges::count_if(text, [&](char c) { return c == separator || c == '\n'; }) >
        std::ptrdiff_t{max_cells}) {
        throw InputError({file_name}, "holds over 50 million cells; split it");
    }
    auto quoted = parse(text, separator, Quotes::enclose);
    if (quoted.complete) return std::move(quoted.rows);

    // Quotes are ordinary characters where none opens a cell, and in the TSV of reading systems.
    auto literal = parse(text, separator, Quotes::are_text);
    if (separator == '\t' || !has_quoted_cell(literal.rows)) return std::move(literal.rows);
    throw InputError({file_name, quoted.rows.size() + 1},
                     "a quotation mark is unpaired; put the whole cell in quotes and double "
                     "those inside it");
}

std::vector<Cells> preview_delimited(std::string_view text, char separator) {
    const auto start = text.substr(0, 1U << 16U);
    return parse(start, separator, Quotes::are_text).rows;
}

std::string delimited_line(const Cells& cells, char separator) {
    const auto is_special = [&](char c) {
        return c == separator || c == '"' || c == '\n' || c == '\r';
    };
    std::string line;
    for (const auto& cell : cells) {
        if (&cell != cells.data()) line += separator;
        if (std::ranges::none_of(cell, is_special)) {
            line += cell;
            continue;
        }
        line += '"';
        for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
        line += '"';
    }
    line += '\n';
    return line;
}

std::string as_plain_text(std::string_view text) {
    return std::string(would_run(text) ? "'" : "").append(text);
}

std::string_view from_plain_text(std::string_view cell) {
    return cell.starts_with('\'') && would_run(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace tutti
