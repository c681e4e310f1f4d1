#pragma once

#include <span>
#include <string_view>

#include "features/common/feature.hpp"

namespace tutti {

/// In the order of the help text.
std::span<const Feature> all_features();

/// Throws, suggesting the nearest, if there is none.
const Feature& feature_named(std::string_view name);

}  // namespace tutti
