#include "base/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/core/collections.hpp"
#include "tutti/error.hpp"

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
    // find_first_of would search the separators anew for each byte.
    std::bitset<256> separates;
    for (const unsigned char c : separators) separates[c] = true;
    std::vector<std::string_view> pieces;
    for (std::size_t begin = 0; begin < text.size();) {
        auto end = begin;
        while (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) ++end;
        const auto piece = trim(text.substr(begin, end - begin));
        if (!piece.empty()) pieces.push_back(piece);
        begin = end + 1;
    }
    return pieces;
}

std::string joined(const std::vector<std::string>& pieces, std::string_view separator) {
    return fmt::format("{}", fmt::join(pieces, separator));
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), upper);
    return result;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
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
    if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';  // most cells of a trace
    std::string digits(trim(text));
    // Spreadsheets and word processors write this for a minus.
    if (constexpr std::string_view minus = "\u2212"; digits.starts_with(minus)) {
        digits.replace(0, minus.size(), "-");
    }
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

std::optional<double> parse_probability(std::string_view text) {
    if (means_nothing(text)) return std::nullopt;
    if (is_one_of(text, {"true", "false"})) return is_one_of(text, {"true"}) ? 1 : 0;
    const bool percent = text.ends_with('%');
    const auto number = parse_number(text.substr(0, text.size() - (percent ? 1 : 0)));
    const double probability = number.value_or(-1) / (percent ? 100 : 1);
    if (probability < 0 || probability > 1) {
        throw InputError(excerpt(text) + " is no probability; give one from 0 to 1");
    }
    return probability;
}

std::string with_commas(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (auto digits = text.size(); digits > 3; digits -= 3) text.insert(digits - 3, ",");
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    auto text = with_commas(count) + ' ';
    if (count == 1) return text.append(noun);
    return plural.empty() ? text.append(noun).append("s") : text.append(plural);
}

const std::string& nearest(std::string_view text, const std::vector<std::string>& choices) {
    const auto edit_distance = [&](const std::string& choice) {
        auto row = indices(choice.size() + 1);
        for (const char letter : text) {
            auto diagonal = row[0]++;
            for (std::size_t i = 1; i < row.size(); ++i) {
                const auto replaced = diagonal + (upper(letter) == upper(choice[i - 1]) ? 0 : 1);
                diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
            }
        }
        return row.back();
    };
    return *std::ranges::min_element(choices, {}, edit_distance);
}

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) return on_one_line(text);
    const auto continues_character = [](char c) { return (c & 0xc0) == 0x80; };
    while (most > 0 && continues_character(text[most])) --most;
    return on_one_line(text.substr(0, most)) + "...";
}

std::string excerpt(std::string_view text) {
    return '\'' + shortened(text, 80) + '\'';
}

}  // namespace tutti
