#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tutti/assembly/belief_model.hpp"

// OpenCV and what it brings along would slow the start of every command, so the one function that
// needs it is in a library of its own, which is loaded when a forest is grown.

/// `values` has a row of features for each label.
extern "C" void tutti_grow_forest(std::span<const float> values, std::span<const float> labels,
                                  std::size_t trees, std::uint64_t seed,
                                  std::vector<tutti::Tree>& forest);
