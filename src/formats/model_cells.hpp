#pragma once

#include <string_view>

#include "tutti/model/model.hpp"

// The notations of a BioRECIPE row's cells, rules aside. Each takes a blank as its default.
namespace tutti {

inline constexpr int default_levels = 3;

void check_variable(std::string_view text);
int parse_levels(std::string_view text);
Start parse_start(std::string_view text, int levels);
Ratio parse_increment(std::string_view text);
bool parse_spontaneous(std::string_view text);
Balancing parse_balancing(std::string_view text);

/// Refuses a cell that asks for a feature that the engine lacks. Lists of `neutral` ask nothing.
void require_unused(std::string_view text, std::string_view feature,
                    std::initializer_list<std::string_view> neutral);

}  // namespace tutti
