#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/measurement.hpp"
#include "engine/scores.hpp"
#include "tutti/extend.hpp"

namespace tutti {

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 5> method_names{"search", "accordion", "clarinet",
                                                              "layered", "genetic"};

struct ExtensionSettings {
    Method method = Method::search;
    Seed seed = 0;
    Scheme scheme = Scheme::ra;
    Sampling sampling{};
    double tolerance = default_tolerance;
    std::size_t folds = 0;  ///< of cross-validation
    SearchOptions search{};
    double inflation = 4;
    ClarinetOptions clarinet{};
    std::size_t layers = 3;
};

}  // namespace tutti
