#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "tutti/progress.hpp"

namespace tutti {

/// An MPI communicator, in the form that needs no MPI header: `{MPI_Comm_c2f(communicator)}`.
struct Communicator {
    int fortran_handle = 0;
};

/// Where and how a command runs. Nothing here changes its results.
struct Context {
    /// With one, all its ranks must call the command, and only rank 0 gets the result. Every rank
    /// must see the inputs and the output folder.
    std::optional<Communicator> communicator{};
    /// On each rank; 0 takes what Slurm or OpenMP allows.
    int threads = 0;
    /// On a request, the command saves a checkpoint in its output folder and throws `Stopped`.
    std::stop_token stop{};
    /// Must outlive the call.
    Progress* progress = nullptr;
    /// Inputs in memory, by file name. An option that gives one of these names reads its bytes.
    std::map<std::string, std::string> files{};
};

/// The options that every command has.
struct CommonOptions {
    /// The folder for the results. Without one, a command that makes files puts them in a temporary
    /// folder, which lasts as long as its `Result`.
    std::optional<std::string> output{};
    std::uint64_t seed = 1;
    /// Whether it may replace files that tutti did not write, and another command's results.
    bool force = false;
    /// The code page of text that is not Unicode, such as "windows-1252".
    std::string encoding{};
    double checkpoint_seconds = 30;
};

}  // namespace tutti
