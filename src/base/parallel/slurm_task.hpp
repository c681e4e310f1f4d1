#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tutti {

/// One of several tasks that srun has started without MPI. Each may have been given the same job.
struct SlurmTask {
    std::string step;
    std::uint32_t number = 0;
    std::uint32_t tasks = 0;

    /// Whether this task is the first of its step to take up this job in this folder.
    bool claims(const std::filesystem::path& folder, std::string_view job) const;
};

/// Absent under MPI, for a lone task, and if the user has switched MPI off.
std::optional<SlurmTask> task_without_mpi();

}  // namespace tutti
