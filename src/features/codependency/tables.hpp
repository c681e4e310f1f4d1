#pragma once

#include "features/codependency/gene_pairs.hpp"
#include "output/results.hpp"

namespace tutti {

Results codependency_results(Provenance provenance, const discovery::Codependency& found);

/// "direct, family".
std::string explanations_of(const discovery::GenePair& pair);

}  // namespace tutti
