#include "knowledge/io/json_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"

namespace tutti {
namespace {

/// The end of the string that opens at `quote`, or of the text.
std::size_t closing_quote(std::string_view text, std::size_t quote) {
    for (auto at = text.find('"', quote + 1); at != std::string_view::npos;
         at = text.find('"', at + 1)) {
        if ((at - 1 - text.find_last_not_of('\\', at - 1)) % 2 == 0) return at;
    }
    return text.size();
}

}  // namespace

std::optional<JsonSpan> next_json_record(std::string_view text, std::size_t from) {
    const auto begin = text.find_first_not_of(" \t\r\n,[]", from);
    if (begin == std::string_view::npos) return std::nullopt;
    std::size_t depth = 0;
    for (auto at = begin; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') at = closing_quote(text, at);
        if (depth == 0 && at > begin && (c == ',' || c == '{')) return JsonSpan{begin, at, true};
        if (c == '{') ++depth;
        if (c == '}' && depth > 0 && --depth == 0) return JsonSpan{begin, at + 1, true};
    }
    return JsonSpan{begin, text.size(), false};
}

JsonValue parse_json(std::string_view text, bool padded) {
    constexpr std::size_t deepest_json = 64;
    thread_local auto parser = [] {
        simdjson::dom::parser made;
        if (made.allocate(1U << 16U, deepest_json) != simdjson::SUCCESS) throw std::bad_alloc();
        return made;
    }();
    JsonValue value;
    if (const auto error = parser.parse(text.data(), text.size(), !padded).get(value)) {
        throw InputError(fmt::format("no valid JSON ({})", simdjson::error_message(error)));
    }
    return value;
}

std::string text_of(JsonValue value) {
    if (std::string_view text; value.get(text) == simdjson::SUCCESS) return std::string(text);
    if (value.is_null()) return {};
    if (value.is_double() && !value.is_int64()) {
        return fmt::format("{}", value.get_double().value());
    }
    if (!value.is_array()) return simdjson::minify(value);
    JsonValue first;
    return value.at(0).get(first) == simdjson::SUCCESS ? text_of(first) : std::string();
}

std::optional<bool> flag_of(JsonValue value) {
    if (bool flag = false; value.get(flag) == simdjson::SUCCESS) return flag;
    const auto text = text_of(value);
    if (means_nothing(text)) return std::nullopt;
    if (is_one_of(text, {"true", "1"})) return true;
    if (is_one_of(text, {"false", "0"})) return false;
    throw InputError(excerpt(text) + " is neither true nor false");
}

simdjson::dom::object object_of(JsonValue value, std::string_view what) {
    simdjson::dom::object object;
    if (value.get(object) == simdjson::SUCCESS) return object;
    throw InputError(fmt::format("no object in {{}} where one is needed for '{}'", what));
}

simdjson::dom::array array_of(JsonValue value, std::string_view what) {
    simdjson::dom::array array;
    if (value.get(array) == simdjson::SUCCESS) return array;
    throw InputError(fmt::format("'{}' is no list", what));
}

std::optional<JsonValue> member_of(JsonValue object, std::string_view key) {
    JsonValue value;
    if (object_of(object, key)[key].get(value) == simdjson::SUCCESS) {
        return value.is_null() ? std::nullopt : std::optional(value);
    }
    if (key.find('-') == std::string_view::npos) return std::nullopt;
    std::string other(key);
    std::ranges::replace(other, '-', '_');
    return member_of(object, other);
}

std::string text_at(JsonValue object, std::string_view key) {
    const auto value = member_of(object, key);
    return value ? text_of(*value) : std::string();
}

std::optional<bool> flag_at(JsonValue object, std::string_view key) {
    const auto value = member_of(object, key);
    return value ? flag_of(*value) : std::nullopt;
}

std::vector<JsonValue> items_at(JsonValue object, std::string_view key) {
    std::vector<JsonValue> items;
    if (const auto list = member_of(object, key)) {
        for (const auto item : array_of(*list, key)) items.push_back(item);
    }
    return items;
}

}  // namespace tutti
