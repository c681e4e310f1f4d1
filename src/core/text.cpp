#include "tutti/core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace tutti {
namespace {

constexpr std::array<std::string_view, 9> spaces{" ",      "\t",     "\r",     "\n",    "\u00a0",
                                                 "\u2009", "\u200b", "\u202f", "\ufeff"};

char upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

bool is_visible_ascii(char c) {
    return c > ' ' && c <= '~';
}

}  // namespace

std::size_t leading_space(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && !is_visible_ascii(text[length])) {
        const auto* space = std::ranges::find_if(
            spaces, [&](std::string_view kind) { return text.substr(length).starts_with(kind); });
        if (space == spaces.end()) break;
        length += space->size();
    }
    return length;
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(leading_space(text));
    while (!text.empty() && !is_visible_ascii(text.back())) {
        const auto* space = std::ranges::find_if(
            spaces, [&](std::string_view kind) { return text.ends_with(kind); });
        if (space == spaces.end()) break;
        text.remove_suffix(space->size());
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t begin = 0; begin < text.size();) {
        const auto end = std::min(text.find_first_of(separators, begin), text.size());
        const auto piece = trim(text.substr(begin, end - begin));
        if (!piece.empty()) pieces.push_back(piece);
        begin = end + 1;
    }
    return pieces;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), upper);
    return result;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) {
        return std::ranges::equal(text, word, {}, upper, upper);
    });
}

bool means_nothing(std::string_view text) {
    return is_one_of(text, {"", "nan", "none", "n/a", "#n/a", "null", "unknown"});
}

std::optional<double> parse_number(std::string_view text) {
    std::string digits(trim(text));
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value);
    if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<std::uint32_t> parse_count(std::string_view text) {
    // "1,000" and "1.000" may each mean one or a thousand.
    const auto mark = text.find_first_of(".,");
    if (mark != std::string_view::npos && text.size() - mark == 4 && text.front() != '0') {
        return std::nullopt;
    }
    const auto value = parse_number(text);
    if (!value || *value < 0 || *value > std::numeric_limits<std::uint32_t>::max() ||
        *value != std::floor(*value)) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(*value);
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    std::string text = std::to_string(count);
    for (auto digits = text.size(); digits > 3; digits -= 3) text.insert(digits - 3, ",");
    text += ' ';
    if (count == 1) return text.append(noun);
    return plural.empty() ? text.append(noun).append("s") : text.append(plural);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 80;
    auto length = std::min(text.size(), longest);
    const auto continues_character = [](char c) { return (c & 0xc0) == 0x80; };
    while (length > 0 && length < text.size() && continues_character(text[length])) --length;
    std::string shown(1, '\'');
    shown.append(text.substr(0, length)).append(length < text.size() ? "...'" : "'");
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' '; }, ' ');
    return shown;
}

}  // namespace tutti
