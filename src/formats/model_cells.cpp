#include "formats/model_cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tutti/core/error.hpp"
#include "tutti/core/scanner.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

bool is_off(std::string_view text) {
    return is_one_of(text, {"none", "-"});
}

Level take_level(Scanner& scanner, int levels) {
    const auto start = scanner.position();
    const auto number = scanner.take_decimal();
    const auto word = number.empty() ? scanner.take_word() : std::string_view{};
    if (is_one_of(word, {"l", "low"})) return 0;
    if (is_one_of(word, {"m", "med", "medium", "middle", "moderate"})) {
        return static_cast<Level>(levels / 2);
    }
    if (is_one_of(word, {"h", "high"})) return static_cast<Level>(levels - 1);
    if (is_one_of(word, {"r", "random", "x"})) {
        scanner.fail_at(start, fmt::format("{} are not supported; give a level",
                                           is_one_of(word, {"x"}) ? "knock-outs" : "random starts"));
    }
    const auto level = parse_count(number);
    if (!level || *level >= static_cast<unsigned>(levels)) {
        scanner.fail_at(start, fmt::format("give a level from 0 to {}, or low, medium or high",
                                           levels - 1));
    }
    return static_cast<Level>(*level);
}

}  // namespace

void check_variable(std::string_view text) {
    if (!std::ranges::all_of(text, is_name_character) || std::ranges::none_of(text, is_letter)) {
        throw InputError(fmt::format(
            "{} cannot be a variable; use letters, digits and '_', with at least one letter",
            excerpt(text)));
    }
}

int parse_levels(std::string_view text) {
    if (means_nothing(text)) return default_levels;
    const auto levels = parse_count(text);
    if (!levels || *levels < 2 || *levels > max_levels) {
        throw InputError(fmt::format("{} is no number of levels; give a whole number from 2 to {}",
                                     excerpt(text), max_levels));
    }
    return static_cast<int>(*levels);
}

Start parse_start(std::string_view text, int levels) {
    if (means_nothing(text)) {
        throw InputError(fmt::format("the start is missing; give a level from 0 to {}", levels - 1));
    }
    // Where decimals take a comma, "1,0" is a plain number.
    if (const auto level = parse_count(text); level && *level < static_cast<unsigned>(levels)) {
        return {static_cast<Level>(*level)};
    }
    constexpr std::string_view remedy = "write toggles as in 0,1[100],0[200]";
    Scanner scanner(text);
    Start start{take_level(scanner, levels)};
    while (!scanner.at_end()) {
        scanner.expect(",", remedy);
        const auto level = take_level(scanner, levels);
        scanner.expect("[", remedy);
        const auto step = parse_count(scanner.take_decimal());
        if (!step) scanner.fail(fmt::format("expected a whole number of steps; {}", remedy));
        scanner.expect("]", remedy);
        if (*step > 0) start.toggles.push_back({*step, level});
    }
    return start;
}

Ratio parse_increment(std::string_view text) {
    if (means_nothing(text)) return {1};
    constexpr std::int64_t scale = 1'000'000;
    const auto value = parse_number(text);
    const double scaled = value.value_or(0) * scale;
    if (!value || *value < 0 || *value > 1000 || std::abs(scaled - std::round(scaled)) > 1e-6) {
        throw InputError(fmt::format(
            "{} is no increment; give a number from 0 to 1000 with at most six decimals",
            excerpt(text)));
    }
    const std::int64_t numerator = std::llround(scaled);
    const auto common = std::gcd(numerator, scale);
    return {numerator / common, scale / common};
}

bool parse_spontaneous(std::string_view text) {
    if (is_off(text)) return false;
    require_unused(text, "spontaneous delays", {"0"});
    return true;
}

Balancing parse_balancing(std::string_view text) {
    if (is_off(text)) return Balancing::hold;
    if (means_nothing(text)) return Balancing::decrease;
    const auto direction = trim(text.substr(0, text.find(',')));
    const bool up = is_one_of(direction, {"increase", "positive"});
    if (!up && !is_one_of(direction, {"decrease", "negative"})) {
        throw InputError(
            fmt::format("{} is no balancing; write increase,0 or decrease,0 or none", excerpt(text)));
    }
    require_unused(text.substr(direction.size()), "balancing delays", {"0"});
    return up ? Balancing::increase : Balancing::decrease;
}

void require_unused(std::string_view text, std::string_view feature,
                    std::initializer_list<std::string_view> neutral) {
    for (const auto piece : split(text, ",")) {
        const auto count = parse_count(piece);
        if (means_nothing(piece) || is_one_of(count ? std::to_string(*count) : piece, neutral)) continue;
        throw InputError(
            fmt::format("{} ({}) are not supported; clear the cell", feature, excerpt(trim(text))));
    }
}

}  // namespace tutti
