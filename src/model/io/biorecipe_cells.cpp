#include "model/io/biorecipe_cells.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "model/condition.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

bool is_off(std::string_view text) {
    return is_one_of(text, {"none", "-"});
}

std::uint32_t count_from(std::uint32_t lowest, std::uint32_t highest, std::string_view text) {
    const auto count = parse_count(text);
    if (!count || *count < lowest || *count > highest) {
        throw InputError(fmt::format("{} does not fit here; give a whole number from {} to {}",
                                     excerpt(text), lowest, highest));
    }
    return *count;
}

std::string_view take_level(Scanner& scanner) {
    const auto number = scanner.take_decimal();
    const auto text = number.empty() ? scanner.take_word() : number;
    if (text.empty()) scanner.fail("expected a level of 0 or more");
    return text;
}

}  // namespace

int parse_levels(std::string_view text) {
    return means_nothing(text) ? default_levels : static_cast<int>(count_from(2, max_levels, text));
}

Start parse_start(std::string_view text, const Element& element) {
    if (means_nothing(text)) {
        throw InputError(fmt::format(
            "the start is missing; give a level from 0 to {}, or r for random", element.top()));
    }
    // Where decimals take a comma, "1,0" is a plain number.
    if (parse_count(text)) return {parse_level(text, element)};

    Scanner scanner(text);
    Start start;
    if (const auto first = take_level(scanner); is_one_of(first, {"x"})) {
        start.kind = Start::Kind::pinned;
        if (!scanner.at_end()) scanner.fail("a knock-out never changes; start at 0 to use toggles");
    } else if (is_one_of(first, {"r", "random"})) {
        start.kind = Start::Kind::random;
    } else {
        start.level = parse_level(first, element);
    }
    constexpr std::string_view remedy = "write toggles as in 0,1[100],0[200]";
    while (!scanner.at_end()) {
        scanner.expect(",", remedy);
        const auto level = parse_level(take_level(scanner), element);
        scanner.expect("[", remedy);
        const auto step = parse_count(scanner.take_decimal());
        if (!step) scanner.fail(fmt::format("expected a whole number of steps; {}", remedy));
        scanner.expect("]", remedy);
        if (*step > 0) start.toggles.push_back({*step, level});
    }
    return start;
}

std::string print_start(const Start& start) {
    return start.kind == Start::Kind::random ? "r" : std::to_string(start.level);
}

Ratio parse_increment(std::string_view text) {
    if (means_nothing(text)) return {1};
    std::string digits(text);
    std::ranges::replace(digits, ',', '.');
    const auto increment = parse_decimal(digits);
    if (!increment || *increment > Ratio{100} || increment->denominator > 1'000'000) {
        throw InputError(
            fmt::format("{} is no increment; give a number from 0 to 100 with at most six decimals",
                        excerpt(text)));
    }
    return *increment;
}

std::uint32_t parse_delay(std::string_view text, std::uint32_t if_blank) {
    return means_nothing(text) ? if_blank : count_from(0, max_delay, text);
}

std::vector<std::uint32_t> parse_transition_delays(std::string_view text, int top) {
    if (means_nothing(text)) return {};
    auto delays =
        mapped(split(text, ","), [](std::string_view one) { return parse_delay(one, 0); });
    const auto transitions = 2 * static_cast<std::size_t>(top);
    if (delays.size() == 1) delays.resize(transitions, delays.front());
    if (delays.size() != transitions) {
        throw InputError(
            fmt::format("{} do not fit {} levels; give one, or {}: upward, then downward",
                        counted(delays.size(), "delay"), top + 1, transitions));
    }
    return delays;
}

std::optional<std::uint32_t> parse_spontaneous(std::string_view text) {
    if (is_off(text)) return std::nullopt;
    return parse_delay(text, 0);
}

std::pair<Balancing, std::uint32_t> parse_balancing(std::string_view text) {
    if (is_off(text)) return {Balancing::hold, 0};
    if (means_nothing(text)) return {Balancing::decrease, 0};
    const auto parts = split(text, ",");
    const auto is = [&](std::initializer_list<std::string_view> words) {
        return (parts.size() == 1 || parts.size() == 2) && is_one_of(parts.front(), words);
    };
    const bool up = is({"increase", "positive"});
    if (!up && !is({"decrease", "negative"})) {
        throw InputError(fmt::format("{} is no balancing; write increase,0 or decrease,0 or none",
                                     excerpt(text)));
    }
    return {up ? Balancing::increase : Balancing::decrease,
            parts.size() == 2 ? parse_delay(parts[1], 0) : 0};
}

std::uint32_t parse_rate(std::string_view text) {
    return means_nothing(text) ? 1 : count_from(0, max_elements, text);
}

std::int32_t parse_rank(std::string_view text) {
    if (text.starts_with('-') && text.size() > 1) {
        return -static_cast<std::int32_t>(count_from(0, max_delay, text.substr(1)));
    }
    return static_cast<std::int32_t>(parse_delay(text, 0));
}

bool parse_mark(std::string_view text) {
    if (means_nothing(text) || parse_count(text) == 0 ||
        is_one_of(text, {"false", "no", "n", "-", "☐"})) {
        return false;
    }
    // A tick may be followed by the selector that makes it an emoji.
    if (constexpr std::string_view selector = "\ufe0f"; text.ends_with(selector)) {
        text.remove_suffix(selector.size());
    }
    if (parse_count(text) == 1 ||
        is_one_of(text, {"true", "yes", "y", "x", "✓", "✔", "☑", "✅", "√"})) {
        return true;
    }
    throw InputError(
        fmt::format("{} is neither yes nor no; write 1 or leave it blank", excerpt(text)));
}

}  // namespace tutti
