#pragma once

#include <cstdint>
#include <vector>

#include "engine/lane_program.hpp"

namespace tutti {

/// A program and the working memory to run it.
struct LaneMachine {
    /// An entry of the stream is a gate's number in the low bits and a step of the block above.
    static constexpr unsigned step_shift = 24;
    /// The stream is written in whole vectors of up to this many entries.
    static constexpr std::size_t stream_slack = 32;

    LaneProgram program;
    Outcome<LaneMask> outcome;
    RunKey key;
    Row steps;
    std::vector<std::uint32_t> stream;  ///< the gates to run for one block of steps
};

}  // namespace tutti
