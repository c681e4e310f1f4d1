#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/parallel/shared.hpp"
#include "engine/checker.hpp"
#include "engine/experiment.hpp"

namespace tutti {

/// The properties that share their runs: the formulas of one condition, or its settled levels.
struct Trial {
    Condition condition;
    bool settles = false;

    std::strong_ordering operator<=>(const Trial&) const = default;
};

Trial trial_of(const Property& property);

struct TrialPlan {
    std::vector<std::size_t> properties;
    bool settles = false;
    std::optional<std::string> obstacle{};  ///< to the lane kernel
};

/// A unit of work: some candidates, some properties, and a range of runs. Several candidates share
/// the lane kernel; a single one gets the scalar kernel.
struct Batch {
    Shared<std::vector<Variant>> candidates;  ///< by the batches of all trials
    std::vector<std::size_t> properties;      ///< places in the study's list, all of one trial
    RunRange runs;
    Scrutiny scrutiny = Scrutiny::report;

    void fields(auto&& visit) { visit(candidates, properties, runs, scrutiny); }
};

/// `properties` are of one trial.
Experiment experiment_for(const Study& study, const std::vector<std::size_t>& properties);

/// How many of `all_findings` are recorded.
constexpr std::size_t findings_for(bool settles, Scrutiny scrutiny) {
    return settles && scrutiny != Scrutiny::search ? all_findings.size() : 1;
}

struct JudgeBatch {
    static constexpr std::string_view name = "judge";
    using Unit = Batch;
    using Result = Verdicts;

    Study study;

    Verdicts operator()(const Batch& batch) const;

    void fields(auto&& visit) { visit(study); }
};

}  // namespace tutti
