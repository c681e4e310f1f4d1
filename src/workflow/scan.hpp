#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/parallel/workers.hpp"
#include "workflow/pipeline.hpp"

namespace tutti {

/// What became of one point of a scan.
struct PointOutcome {
    enum class Status : std::uint8_t { done, failed, missing, planned };

    Status status = Status::done;
    std::string message{};
    double core_seconds = 0;  ///< as estimated
    /// The numbers of its JSON answer, by path.
    std::vector<std::pair<std::string, double>> figures{};

    void fields(auto&& visit) { visit(status, message, core_seconds, figures); }
};

/// Each point has a folder of its own under `output`, where it keeps its checkpoint and its
/// results.
std::vector<PointOutcome> run_points(Workers& workers, const Configuration& configuration,
                                     const std::string& output,
                                     const std::vector<std::size_t>& points, RunAction action);

/// What the other ranks must be ready to serve.
JobKind scan_job_kind();

ResultTable scan_table(const Configuration& configuration,
                       const std::vector<PointOutcome>& outcomes);

}  // namespace tutti
