#pragma once

#include <string>
#include <vector>

#include "features/common/inputs.hpp"
#include "knowledge/belief/curations.hpp"
#include "tutti/belief.hpp"

namespace tutti {

/// The labelled statements with all that is known of their support: from the statements themselves
/// where those are given, and else from the tables.
std::vector<CuratedCase> load_cases(Inputs& inputs, const CurationOptions& arguments);

/// In lower case, from values that may each be a list with commas.
std::vector<std::string> source_names(const std::vector<std::string>& lists);

}  // namespace tutti
