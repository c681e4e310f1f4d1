#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/core/collections.hpp"
#include "base/parallel/checkpoint.hpp"
#include "base/parallel/serialization.hpp"
#include "base/parallel/workers.hpp"

namespace tutti {

/// Applies a job to lists of units on all ranks and threads. Results come back in unit order, so
/// nothing downstream can depend on the layout. With a checkpoint, no unit is computed twice.
///
/// A `Job` has a `name`, the types `Unit` and `Result`, and `Result operator()(const Unit&) const`.
/// It is sent to the other ranks once, however often the map is called. If its results only name
/// files, which may be gone by the next attempt, it says so by a member `result_is_a_file`.
template <class Job>
class OrderedMap {
public:
    using Unit = typename Job::Unit;
    using Result = typename Job::Result;

    /// A job whose units start threads of their own says how many each takes.
    OrderedMap(Workers& workers, Job job, int threads_per_unit = 1)
        : workers_(workers), job_(std::move(job)), threads_per_unit_(threads_per_unit) {}

    const Job& job() const { return job_; }

    std::vector<Result> operator()(const std::vector<Unit>& units) {
        if (ticket_ == 0 || ticket_ != workers_.current_ticket()) {
            ticket_ =
                workers_.announce(Job::name, threads_per_unit_, [&] { return to_bytes(job_); });
        }
        auto* checkpoint = requires {
            Job::result_is_a_file;
        }
        ? nullptr : workers_.checkpoint();
        if (checkpoint != nullptr && !job_key_) {
            job_key_ = store_key(to_bytes(job_), store_key(Job::name));
        }
        const auto key_of = [&](std::size_t i) {
            return store_key(to_bytes(units[i]), job_key_.value());
        };
        const auto recording = [&] { return checkpoint != nullptr && checkpoint->is_recording(); };

        std::vector<Result> results(units.size());
        auto open = indices(units.size());
        if (checkpoint != nullptr && checkpoint->restored_units() > 0) {
            workers_.for_each(units.size(), [&](std::size_t i) {
                const auto saved = checkpoint->take(key_of(i));
                if (!saved) return;
                results[i] = from_bytes<Result>(*saved);
                open[i] = units.size();
            });
            std::erase(open, units.size());
        }
        workers_.run({
            .units = open.size(),
            .compute =
                [&](std::size_t i) {
                    results[open[i]] = job_(units[open[i]]);
                    if (recording()) checkpoint->add(key_of(open[i]), to_bytes(results[open[i]]));
                },
            .pack = [&](std::size_t i) { return to_bytes(units[open[i]]); },
            .unpack_result =
                [&](std::size_t i, const std::string& bytes) {
                    results[open[i]] = from_bytes<Result>(bytes);
                    if (recording()) checkpoint->add(key_of(open[i]), bytes);
                },
        });
        return results;
    }

    /// What the other ranks need to serve this map.
    static JobKind kind() {
        return {Job::name, [](const std::string& packed_job) -> UnitHandler {
                    return [job = std::make_shared<const Job>(from_bytes<Job>(packed_job))](
                               const std::string& unit) {
                        return to_bytes((*job)(from_bytes<Unit>(unit)));
                    };
                }};
    }

private:
    Workers& workers_;
    Job job_;
    int threads_per_unit_;
    std::size_t ticket_ = 0;
    std::optional<StoreKey> job_key_;
};

}  // namespace tutti
