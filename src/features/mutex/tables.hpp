#pragma once

#include <string>
#include <vector>

#include "features/codependency/gene_pairs.hpp"
#include "features/mutex/drivers.hpp"
#include "features/yield/estimator.hpp"
#include "output/results.hpp"

namespace tutti {

/// Several runs are compared, and the first is the one with read edges.
Results mutex_results(Provenance provenance, const discovery::Alterations& alterations,
                      const std::vector<discovery::MutexRun>& runs);

std::vector<std::string> names_of(const discovery::Group& group,
                                  const discovery::Alterations& alterations);

Results codependency_results(Provenance provenance, const discovery::Codependency& found);

/// "direct, family".
std::string explanations_of(const discovery::GenePair& pair);

Results yield_results(Provenance provenance, const discovery::CurationYield& found);

}  // namespace tutti
