#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/parallel/workers.hpp"
#include "bltl/property.hpp"
#include "engine/protocol.hpp"
#include "engine/settling.hpp"
#include "engine/verdicts.hpp"
#include "model/extension.hpp"

namespace tutti {

/// All that a rank needs to judge any candidate.
struct Study {
    ModelFamily family;
    std::vector<Property> properties;
    Seed seed = 0;
    Scheme scheme = Scheme::ra;

    void fields(auto&& visit) { visit(family, properties, seed, scheme); }
};

// What one step costs each kernel on the published models, for estimates.
inline constexpr double scalar_step_seconds = 2e-9;
inline constexpr double lane_step_seconds = 15e-9;

/// What judging one run of many candidates costs.
struct RunCost {
    double core_seconds = 0;  ///< a rough estimate
    /// Why some runs cannot use the lane kernel, and so are much slower.
    std::optional<std::string> obstacle{};
};

RunCost cost_of_run(const Study& study, std::size_t candidates);

/// Judges candidates × properties on all ranks and threads, each on the kernel that suits it.
class Checker {
public:
    /// What the other ranks must be ready to serve.
    static JobKind job_kind();

    Checker(Workers& workers, Study study);
    ~Checker();

    const Study& study() const;
    Workers& workers() const { return workers_; }

    /// The formulas of a condition are judged on the same runs, and so are its settled levels. With
    /// `wanted`, runs that no wanted property needs are skipped, and their verdicts left false.
    Verdicts judge(std::span<const Variant> candidates, RunRange runs, Scrutiny scrutiny,
                   const std::vector<bool>& wanted = {});

    /// Candidate-runs so far.
    std::uint64_t trajectories() const { return trajectories_; }

private:
    struct Map;

    Workers& workers_;
    std::unique_ptr<Map> map_;
    std::uint64_t trajectories_ = 0;
};

}  // namespace tutti
