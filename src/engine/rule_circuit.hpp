#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "engine/planes.hpp"
#include "model/dynamics.hpp"
#include "model/extension.hpp"

namespace tutti {

struct AddedRegulator {
    Sign rule;
    Join join;
    Regulator regulator;  ///< its element is a row

    std::strong_ordering operator<=>(const AddedRegulator&) const = default;
};

/// The lanes in which each regulator has been added to one element's rules.
using AddedRegulators = std::map<AddedRegulator, LaneMask>;

/// Every fraction from 0 to 1 with one of these denominators, ascending.
std::vector<Ratio> value_grid(std::vector<std::size_t> denominators);

std::vector<std::size_t> constant_denominators(const Element& element);

/// The level that `element`, held in `rows[row]`, takes in the lanes where it has a rule.
Planes update_planes(Circuit& circuit, std::span<const Planes> rows, std::size_t row,
                     const Element& element, const AddedRegulators& added);

/// Each row's least and greatest level.
struct RowRanges {
    std::span<const Planes> low;
    std::span<const Planes> high;

    std::span<const Planes> operator[](Bound bound) const {
        return bound == Bound::lower ? low : high;
    }
};

/// One end of `attracting_levels`, in the lanes where the element has a rule.
Planes attracting_planes(Circuit& circuit, RowRanges rows, std::size_t row, const Element& element,
                         const AddedRegulators& added, Bound bound);

}  // namespace tutti
