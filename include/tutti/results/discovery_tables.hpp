#pragma once

#include <string>
#include <vector>

#include "tutti/discovery/codependency.hpp"
#include "tutti/discovery/drivers.hpp"
#include "tutti/discovery/yield.hpp"
#include "tutti/results/results.hpp"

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
