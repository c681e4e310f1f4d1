#pragma once

#include <span>

#include "engine/measurement.hpp"
#include "output/results.hpp"

namespace tutti {

Results check_results(Provenance provenance, const Model& model,
                      std::span<const Property> properties, const Measurements& measured);

}  // namespace tutti
