#include "base/parallel/slurm_task.hpp"

#include <fmt/core.h>

#include "base/parallel/environment.hpp"
#include "base/parallel/network.hpp"
#include "base/parallel/store.hpp"

namespace tutti {

namespace fs = std::filesystem;

std::optional<SlurmTask> task_without_mpi() {
    const auto tasks = count_in_environment("SLURM_STEP_NUM_TASKS").value_or(1);
    if (tasks < 2 || is_mpi_switched_off() || Network::launched_by_mpi()) return std::nullopt;
    return SlurmTask{fmt::format("{}.{}.{}", text_in_environment("SLURM_JOB_ID"),
                                 text_in_environment("SLURM_STEP_ID"),
                                 text_in_environment("SLURM_RESTART_COUNT")),
                     count_in_environment("SLURM_PROCID").value_or(0), tasks};
}

bool SlurmTask::claims(const fs::path& folder, std::string_view job) const {
    // Making a link is atomic, and it names the task. It stays, since another task may start late.
    const auto claim = folder / ".tasks" / store_key(job, store_key(step)).hex();
    const auto own = std::to_string(number);
    std::error_code error;
    fs::create_directories(claim.parent_path(), error);
    fs::create_symlink(own, claim, error);
    const auto first = fs::read_symlink(claim, error);
    return error || first == own;
}

}  // namespace tutti
