#pragma once

#include <string>
#include <vector>

#include "features/mutex/drivers.hpp"
#include "output/results.hpp"

namespace tutti {

/// Several runs are compared, and the first is the one with read edges.
Results mutex_results(Provenance provenance, const discovery::Alterations& alterations,
                      const std::vector<discovery::MutexRun>& runs);

std::vector<std::string> names_of(const discovery::Group& group,
                                  const discovery::Alterations& alterations);

}  // namespace tutti
