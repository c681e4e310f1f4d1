#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "engine/planes.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

struct AddedRegulator {
    Sign sign;
    Join join;
    std::size_t row;

    std::strong_ordering operator<=>(const AddedRegulator&) const = default;
};

/// The lanes in which each regulator has been added to one element's rules.
using AddedRegulators = std::map<AddedRegulator, LaneMask>;

/// Every value that elements with these top levels can take, ascending from 0.
std::vector<Ratio> value_grid(std::vector<std::size_t> tops);

/// The level that `element`, held in `rows[row]`, takes in the lanes where it has a rule.
Planes update_planes(Circuit& circuit, std::span<const Planes> rows, std::size_t row,
                     const Element& element, const AddedRegulators& added);

}  // namespace tutti
