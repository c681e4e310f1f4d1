#include "base/parallel/threads.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/parallel/environment.hpp"

namespace tutti {

int cores_available() {
    return omp_get_num_procs();
}

int cores_due(int ranks_on_this_node) {
    const auto on_node =
        count_in_environment("SLURM_CPUS_ON_NODE").value_or(std::thread::hardware_concurrency());
    return static_cast<int>(
        count_in_environment("SLURM_CPUS_PER_TASK").value_or(on_node / ranks_on_this_node));
}

int allowed_threads(int ranks_on_this_node) {
    const int by_openmp = omp_get_max_threads();
    if (std::getenv("OMP_NUM_THREADS") != nullptr) return by_openmp;
    return std::clamp(cores_due(ranks_on_this_node), 1, by_openmp);
}

void on_each_thread(int threads, const std::function<void(int)>& work) {
    // The points of a scan have teams of their own.
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(threads) default(none) shared(work)
    work(omp_get_thread_num());
}

}  // namespace tutti
