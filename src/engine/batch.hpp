#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tutti/engine/checker.hpp"
#include "tutti/engine/experiment.hpp"
#include "tutti/parallel/shared.hpp"

namespace tutti {

/// A unit of work: some candidates, the properties of one condition, and a range of runs.
/// Several candidates share the lane kernel; a single one gets the scalar kernel.
struct Batch {
    Shared<std::vector<Variant>> candidates;  ///< by the batches of all conditions
    Condition condition;
    RunRange runs;

    void fields(auto&& visit) { visit(candidates, condition, runs); }
};

/// The places in the study's list of the properties of one condition.
std::vector<std::size_t> properties_of(const Study& study, const Condition& condition);

Experiment experiment_for(const Study& study, const Condition& condition);

struct JudgeBatch {
    static constexpr std::string_view name = "judge";
    using Unit = Batch;
    using Result = Verdicts;

    Study study;

    Verdicts operator()(const Batch& batch) const;

    void fields(auto&& visit) { visit(study); }
};

}  // namespace tutti
