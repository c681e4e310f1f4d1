#pragma once

#include "features/mutex/cohort.hpp"

namespace tutti::discovery {

/// Gives the groups their q-values, if there were random runs, and chooses those to report.
void select_groups(MutexResult& result, RandomRuns runs, const MutexSettings& options);

/// Gives the modules their targets and edges. The members must still count as the cohort does.
void join_modules(MutexResult& result, const Cohort& cohort, const GeneNetwork& network);

}  // namespace tutti::discovery
