#pragma once

#include <memory>
#include <string>
#include <vector>

#include "features/mutex/exclusive_groups.hpp"

namespace tutti::discovery {

struct MutexRun {
    std::string name;
    std::shared_ptr<const GeneNetwork> network;  ///< null for none
    MutexResult result{};
};

/// A gene that is in a reported group only if read edges are used.
struct ReadDriver {
    Gene gene;
    const Module* module;  ///< the best of its groups, in the first run
};

/// The genes of a run's reported groups.
std::vector<Gene> drivers_of(const MutexResult& result);

/// Those of the first run that no other finds.
std::vector<ReadDriver> drivers_only_of_first(const std::vector<MutexRun>& runs);

}  // namespace tutti::discovery
