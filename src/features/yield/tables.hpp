#pragma once

#include "features/yield/estimator.hpp"
#include "output/results.hpp"

namespace tutti {

Results yield_results(Provenance provenance, const discovery::CurationYield& found);

}  // namespace tutti
