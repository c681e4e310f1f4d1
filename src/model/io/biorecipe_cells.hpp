#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/model.hpp"

// The notations of a BioRECIPE row's cells, rules aside. A blank stands for the default.
namespace tutti {

inline constexpr int default_levels = 3;

int parse_levels(std::string_view text);
Start parse_start(std::string_view text, const Element& element);
/// Without its toggles.
std::string print_start(const Start& start);
Ratio parse_increment(std::string_view text);

std::uint32_t parse_delay(std::string_view text, std::uint32_t if_blank);
std::vector<std::uint32_t> parse_transition_delays(std::string_view text, int top);
/// The delay, or nothing if the behaviour is off.
std::optional<std::uint32_t> parse_spontaneous(std::string_view text);
/// The direction and its delay.
std::pair<Balancing, std::uint32_t> parse_balancing(std::string_view text);

std::uint32_t parse_rate(std::string_view text);
std::int32_t parse_rank(std::string_view text);
bool parse_mark(std::string_view text);

}  // namespace tutti
