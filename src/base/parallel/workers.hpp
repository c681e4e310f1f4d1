#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/progress.hpp"

namespace tutti {

class Checkpoint;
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
/// others wait in `serve` for units of work.
class Workers {
public:
    struct ThisRankOnly {
        int threads;
    };

    /// Without a communicator there is only this rank.
    explicit Workers(std::optional<Communicator> communicator = {});
    /// For a unit of work that is itself a command.
    explicit Workers(ThisRankOnly limit);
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

    void set_checkpoint(Checkpoint* checkpoint) { checkpoint_ = checkpoint; }
    Checkpoint* checkpoint() const { return checkpoint_; }

    std::size_t ranks() const;
    int threads() const;
    /// Whether the launcher has confined this rank to one core although more are its due.
    bool is_bound_to_one_core() const;

    /// How many units to plan for at once. A resumed run keeps the first attempt's figure, since
    /// only equal units are found in a checkpoint.
    std::size_t capacity() const;

    /// Hands a job to the other ranks in place of the last one. Returns its ticket.
    std::size_t announce(std::string_view kind, int threads_per_unit,
                         const std::function<std::string()>& pack_job);
    std::size_t current_ticket() const { return ticket_; }

    /// Returns when every unit of the current job's round is done; else throws the first failure,
    /// or `Stopped`.
    void run(const Round& round);

    /// A loop over this rank's threads alone, for work too light to send.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;

private:
    std::unique_ptr<Network> network_;  ///< absent when there is one rank
    int requested_threads_ = 0;
    std::vector<int> threads_of_rank_;  ///< how many units each can run at once
    Checkpoint* checkpoint_ = nullptr;
    std::size_t ticket_ = 0;
    Progress silence_;
    Progress* progress_ = &silence_;
};

}  // namespace tutti
