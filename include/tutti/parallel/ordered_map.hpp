#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "tutti/parallel/serialization.hpp"
#include "tutti/parallel/workers.hpp"

namespace tutti {

/// Applies a job to lists of units on all ranks and threads. Results come back in unit order, so
/// nothing downstream can depend on the layout.
///
/// A `Job` has a `name`, the types `Unit` and `Result`, and `Result operator()(const Unit&) const`.
/// It is sent to the other ranks once, however often the map is called.
template <class Job>
class OrderedMap {
public:
    using Unit = typename Job::Unit;
    using Result = typename Job::Result;

    OrderedMap(Workers& workers, Job job) : workers_(workers), job_(std::move(job)) {}

    const Job& job() const { return job_; }

    std::vector<Result> operator()(const std::vector<Unit>& units) {
        if (ticket_ == 0 || ticket_ != workers_.current_ticket()) {
            ticket_ = workers_.announce(Job::name, [&] { return to_bytes(job_); });
        }
        std::vector<Result> results(units.size());
        workers_.run({
            .units = units.size(),
            .compute = [&](std::size_t i) { results[i] = job_(units[i]); },
            .pack = [&](std::size_t i) { return to_bytes(units[i]); },
            .unpack_result =
                [&](std::size_t i, const std::string& bytes) {
                    results[i] = from_bytes<Result>(bytes);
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
    std::size_t ticket_ = 0;
};

}  // namespace tutti
