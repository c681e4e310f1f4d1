#pragma once

#include <string>
#include <vector>

#include "features/common/inputs.hpp"
#include "knowledge/belief/belief_file.hpp"

namespace tutti {

inline constexpr std::string_view belief_choices =
    "calibrated, indra, indra-paper, or a model that tutti belief wrote";

/// One of the `belief_choices`.
BeliefModel load_belief_model(Inputs& inputs, const std::string& choice);

Curations load_curations(Inputs& inputs, const std::vector<std::string>& paths);

}  // namespace tutti
