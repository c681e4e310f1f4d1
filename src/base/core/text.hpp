#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

/// Bytes of white space at the start, counting the invisible kinds that pasted text brings along.
std::size_t leading_space(std::string_view text);
std::string_view trim(std::string_view text);

/// The trimmed pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::string joined(const std::vector<std::string>& pieces, std::string_view separator);

/// The lines of a text, untrimmed and with the empty ones, so that they can be counted.
std::vector<std::string_view> lines_of(std::string_view text);

/// The text with spaces for its control characters, which XML cannot hold and terminals obey.
std::string on_one_line(std::string_view text);

/// These change ASCII letters only.
std::string upper_case(std::string_view text);
std::string lower_case(std::string_view text);

/// Whether `text` is one of `words`, in any letter case.
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);

/// Whether a cell is empty, or holds one of the words that programs write for "empty".
bool means_nothing(std::string_view text);

/// A finite number, with a decimal point or a decimal comma.
std::optional<double> parse_number(std::string_view text);

/// A number without a fraction or a minus; "3.0" is 3, as spreadsheets export it.
std::optional<std::uint32_t> parse_count(std::string_view text);

/// "0.9", "0,9", "90%", "true" or "false"; absent for a blank. Throws for anything else.
std::optional<double> parse_probability(std::string_view text);

/// "1,200".
std::string with_commas(std::uint64_t count);

/// "1 edge", "1,200 edges".
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// The choice that the fewest edits turn `text` into.
const std::string& nearest(std::string_view text, const std::vector<std::string>& choices);

/// At most `most` bytes of the text, with dots if there was more.
std::string shortened(std::string_view text, std::size_t most);

/// The text in quotes, shortened to fit in a message.
std::string excerpt(std::string_view text);

constexpr bool is_small_letter(char c) {
    return c >= 'a' && c <= 'z';
}

}  // namespace tutti
