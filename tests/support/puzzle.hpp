#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "tutti/model.hpp"

namespace tutti::testing {

/// A Boolean model with edges taken out, and what it takes to try to find them again.
struct Puzzle {
    std::string model;            ///< as .bnet
    std::string events;           ///< the deleted edges among 20 times as many decoys
    std::string properties;       ///< 70% of the intact model's settled levels under perturbations
    std::string kept_properties;  ///< the other 30%
    std::set<std::string> deleted;  ///< as "regulator,target,sign"
};

Puzzle make_puzzle(Model intact, std::uint32_t seed);

/// A random Boolean model, with as many random events as asked, and properties in three conditions.
Puzzle make_large_puzzle(int elements, int events, std::uint32_t seed);

}  // namespace tutti::testing
