#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/core/progress.hpp"

namespace tutti {

class Network;

/// Turns a packed unit of work into its packed result. Called from several threads at once.
using UnitHandler = std::function<std::string(const std::string&)>;

/// How a serving rank sets itself up for one kind of job.
struct JobKind {
    std::string_view name;
    UnitHandler (*load)(const std::string& packed_job);
};

/// Numbered units of work, each to be computed here or sent away.
struct Round {
    std::size_t units;
    std::function<void(std::size_t)> compute;
    std::function<std::string(std::size_t)> pack;
    std::function<void(std::size_t, const std::string&)> unpack_result;
};

/// All ranks and threads of this run. Rank 0 runs a command as ordinary sequential code, while the
/// others wait in `serve` for units of work. MPI starts only under a launcher.
class Workers {
public:
    Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    /// On rank 0, dismisses the others, also when a command has failed.
    ~Workers();

    bool is_root() const;
    /// Computes units for rank 0 until dismissed.
    void serve(std::span<const JobKind> kinds);

    /// Threads on each rank; 0 leaves it to Slurm and OpenMP.
    void set_threads(int threads) { requested_threads_ = threads; }
    void report_to(Progress& progress) { progress_ = &progress; }
    Progress& progress() const { return *progress_; }

    /// About how many units can run at once.
    std::size_t capacity() const;

    /// Hands a job to the other ranks in place of the last one. Returns its ticket.
    std::size_t announce(std::string_view kind, const std::function<std::string()>& pack_job);
    std::size_t current_ticket() const { return ticket_; }

    /// Returns when every unit of the current job's round is done; rethrows the first failure.
    void run(const Round& round);

    /// A loop over this rank's threads alone, for work too light to send.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

private:
    int threads() const;

    std::unique_ptr<Network> network_;  ///< absent when there is one rank
    int requested_threads_ = 0;
    std::vector<int> threads_of_rank_;
    std::size_t ticket_ = 0;
    Progress silence_;
    Progress* progress_ = &silence_;
};

}  // namespace tutti
