#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/lane_program.hpp"
#include "engine/propagation.hpp"
#include "engine/settling.hpp"

namespace tutti {

/// A program and the working memory to run it.
struct LaneMachine {
    /// An entry of the stream is a gate's number in the low bits and a step of the block above.
    static constexpr unsigned step_shift = 24;
    /// The stream is written in whole vectors of up to this many entries.
    static constexpr std::size_t stream_slack = 32;

    LaneMachine(LaneProgram compiled, const Experiment& experiment);

    /// Puts the random starts of a run in place, ready for its row 0.
    void start(std::uint64_t run);

    LaneProgram program;
    Outcome<LaneMask> outcome;
    RunKey key;
    Row steps;
    std::vector<std::uint32_t> stream;  ///< the gates to run for one block of steps
    Row done = 0;
    std::size_t timed_done = 0;

    // Only for settled levels:
    SettlingExperiment settling;
    LaneMask used_lanes;
    Propagation propagation;
    std::vector<SettlingVerdict<LaneMask>> settled;
};

}  // namespace tutti
