#pragma once

#include <functional>

namespace tutti {

/// The cores that this process may run on.
int cores_available();
/// The cores that Slurm gave this rank, or else its share of the node.
int cores_due(int ranks_on_this_node);

/// What Slurm or OpenMP allows one rank, without crowding the others on its node.
int allowed_threads(int ranks_on_this_node);

/// Runs `work`, which must not throw, on each thread of an OpenMP team. The caller is number 0.
void on_each_thread(int threads, const std::function<void(int thread)>& work);

}  // namespace tutti
