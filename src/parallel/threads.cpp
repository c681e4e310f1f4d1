#include "parallel/threads.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <thread>

#include "tutti/core/text.hpp"

namespace tutti {

int allowed_threads(int ranks_on_this_node) {
    const int by_openmp = omp_get_max_threads();
    if (std::getenv("OMP_NUM_THREADS") != nullptr) return by_openmp;

    const char* by_slurm = std::getenv("SLURM_CPUS_PER_TASK");
    const auto share = parse_count(by_slurm != nullptr ? by_slurm : "")
                           .value_or(std::thread::hardware_concurrency() / ranks_on_this_node);
    return std::clamp(static_cast<int>(share), 1, by_openmp);
}

void on_each_thread(int threads, const std::function<void(int)>& work) {
    std::exception_ptr failure;
#pragma omp parallel num_threads(threads) default(none) shared(work, failure)
    {
        try {
            work(omp_get_thread_num());
        } catch (...) {
#pragma omp critical
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace tutti
