#pragma once

#include <cstdint>
#include <vector>

#include "engine/measurement.hpp"

namespace tutti {

struct Mutant {
    std::vector<Setting> pins;
    std::vector<std::uint32_t> successes;  ///< by property
    /// The mean, over properties, of the distance from the wild type's probability.
    double effect = 0;
    /// What a double mutant's effect adds to that of the stronger of its two mutations.
    double synergy = 0;
    /// The most runs in which the element of a settled level oscillated or had not settled.
    std::uint64_t unsettled = 0;
};

struct Screen {
    std::uint64_t runs = 0;
    Measurements wild_type;
    std::vector<Mutant> mutants;  ///< by falling effect
};

enum class ScreenOrder : std::uint8_t { single = 1, single_and_double = 2 };

/// Pins each element, or each pair, at the bottom and at the top level. All mutants share the wild
/// type's runs, so one that changes nothing has an effect of exactly 0.
Screen screen(Checker& checker, ScreenOrder order, std::uint64_t runs);

}  // namespace tutti
