#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/experiment.hpp"
#include "engine/simulator.hpp"

namespace tutti {

/// Runs and judges one model, one run at a time.
class ScalarKernel {
public:
    ScalarKernel(ExtendedModel member, const Experiment& experiment);

    /// Valid until the next call.
    const Outcome<Truth>& run(std::uint64_t run);

private:
    struct Observation {
        Comparison comparison;
        /// By level, for the usual comparison that reads one element; else empty.
        std::vector<Truth> truth_by_level;
    };

    void observe(std::span<const Change> changes);
    void observe_steps_before(Row row);
    Truth truth_of(const Observation& observation, Row row);

    Simulator simulator_;
    Row steps_;
    std::vector<Observation> observations_;
    std::vector<std::vector<std::size_t>> observers_;  ///< by element
    std::vector<std::size_t> step_readers_;  ///< observations that must be made in every row
    Row next_row_ = 0;                       ///< for those
    std::vector<Level> levels_;
    std::vector<double> operands_;
    Outcome<Truth> outcome_;
};

}  // namespace tutti
