#pragma once

#include "engine/simulation.hpp"
#include "output/results.hpp"

namespace tutti {

Results simulation_results(Provenance provenance, const Model& model, const TimeCourse& course,
                           std::vector<ElementId> plotted);

/// "A=1, C=2": the elements above level 0.
std::string describe(const Model& model, const EndState& state);

}  // namespace tutti
