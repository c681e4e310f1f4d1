#pragma once

#include <span>

#include "features/screen/mutants.hpp"
#include "output/results.hpp"

namespace tutti {

Results screen_results(Provenance provenance, const Model& model,
                       std::span<const Property> properties, const Screen& screen);

}  // namespace tutti
