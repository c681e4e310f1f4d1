#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "knowledge/io/statement_file.hpp"

// What the name and the start of a file say about it.
namespace tutti {

/// Enough of a file's start to tell its format.
inline constexpr std::size_t head_bytes = 1U << 14U;
inline constexpr std::array<std::string_view, 3> fries_parts{"entities", "events", "sentences"};

StatementFormat format_of(const std::string& name, std::string_view text);

/// The header row of BioGRID or SIF, with its line end, if the block begins with one.
std::string header_of(const StatementBlock& block);

/// UTF-16, or lines that end in a carriage return alone. Neither can be cut at line feeds.
bool must_be_decoded(std::string_view head);

/// For "x.uaz.events.json", "x.uaz" and "events". Nothing for another kind of name.
std::optional<std::pair<std::string, std::string_view>> fries_name(const std::string& name);

/// A read-me file, a licence or litter.
bool is_about_the_data(const std::filesystem::path& path);

}  // namespace tutti
