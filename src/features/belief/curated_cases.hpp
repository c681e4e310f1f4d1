#pragma once

#include <string>
#include <vector>

#include "features/common/inputs.hpp"
#include "knowledge/belief/curations.hpp"

namespace tutti {

struct CurationArguments {
    std::vector<std::string> curations;
    std::vector<std::string> statements;
    std::vector<std::string> resources;
    std::vector<std::string> sources;  ///< the only ones to use, if any are named
};

/// The labelled statements with all that is known of their support: from the statements themselves
/// where those are given, and else from the tables.
std::vector<CuratedCase> load_cases(Inputs& inputs, const CurationArguments& arguments);

/// In lower case, from values that may each be a list with commas.
std::vector<std::string> source_names(const std::vector<std::string>& lists);

}  // namespace tutti
