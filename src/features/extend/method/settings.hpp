#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/core/enum_names.hpp"
#include "engine/measurement.hpp"
#include "engine/scores.hpp"
#include "tutti/extend.hpp"

namespace tutti {

inline constexpr auto method_names = enum_names<Method>({{Method::search, "search"},
                                                         {Method::accordion, "accordion"},
                                                         {Method::clarinet, "clarinet"},
                                                         {Method::layered, "layered"},
                                                         {Method::genetic, "genetic"}});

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
