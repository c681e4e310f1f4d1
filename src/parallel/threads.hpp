#pragma once

#include <functional>

namespace tutti {

/// What Slurm or OpenMP allows one rank, without crowding the others on its node.
int allowed_threads(int ranks_on_this_node);

/// Runs `work` on each thread of an OpenMP team, and rethrows the first exception afterwards.
/// The calling thread is number 0.
void on_each_thread(int threads, const std::function<void(int thread)>& work);

}  // namespace tutti
