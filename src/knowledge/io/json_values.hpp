#pragma once

#include <simdjson.h>

#include <optional>
#include <string>
#include <string_view>

#include "knowledge/io/statement_parsers.hpp"

// Each of these throws an InputError for a value of the wrong kind. Null is the same as absent.
namespace tutti {

using JsonValue = simdjson::dom::element;

/// The value lives until the thread's next call. `padded` says that the parser may read past it.
JsonValue parse_json(std::string_view text, bool padded = false);

/// A number is turned into text, and a list stands for its first item.
std::string text_of(JsonValue value);
std::optional<bool> flag_of(JsonValue value);
simdjson::dom::object object_of(JsonValue value, std::string_view what);
simdjson::dom::array array_of(JsonValue value, std::string_view what);

/// A hyphen in the key also matches an underscore.
std::optional<JsonValue> member_of(JsonValue object, std::string_view key);
std::string text_at(JsonValue object, std::string_view key);
std::optional<bool> flag_at(JsonValue object, std::string_view key);
std::vector<JsonValue> items_at(JsonValue object, std::string_view key);

/// An object with the `entities`, `events` and `sentences` of one article.
void parse_fries(JsonValue article, std::size_t line, const Ontology& ontology,
                 const StatementSink& sink);

}  // namespace tutti
