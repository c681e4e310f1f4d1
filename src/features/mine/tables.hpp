#pragma once

#include "features/mine/search/survey.hpp"
#include "output/results.hpp"

namespace tutti {

Results mining_results(Provenance provenance, const mining::Collection& collection,
                       const mining::Survey& survey, std::size_t min_support);

}  // namespace tutti
