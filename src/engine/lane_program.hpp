#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tutti/engine/experiment.hpp"
#include "tutti/engine/lane_mask.hpp"
#include "tutti/engine/random_starts.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

/// A lane mask's offset, in words, in the program's memory.
using Register = std::uint32_t;

/// Whatever a gate writes is stored along with its complement, so that NOT costs nothing.
constexpr Register complement_of(Register written) {
    return written ^ static_cast<Register>(LaneMask::word_count);
}

/// The lane kernel's only instruction: sum = (sum & carry) | (a & b) | (c & d) | ...
/// With one kind of instruction there is nothing to branch on, whichever element is drawn.
struct alignas(32) Gate {
    static constexpr std::size_t products = 2;
    static constexpr std::uint32_t unobserved = ~0U;

    std::array<Register, 2 * products> factors{};
    Register output = 0;
    std::int32_t carry = 0;                  ///< -1 to continue the sum of the gate before
    std::uint32_t observation = unobserved;  ///< the signal that the sum is a new value of
};

struct Routine {
    std::uint32_t first_gate = 0;
    std::uint32_t gates = 0;
};

/// A batch of models, compiled for the lane kernel.
struct LaneProgram {
    struct TimedRoutine {
        Row row;
        Routine routine;
    };

    std::vector<LaneMask> memory;
    std::vector<Gate> gates;
    std::vector<Routine> slots;
    /// The start state at row 0, then the toggles in order.
    std::vector<TimedRoutine> timed;
    RandomStarts random_starts;
    /// By element: where the planes of a random start must be put before row 0.
    std::vector<std::vector<Register>> start_planes;
};

LaneProgram compile_lanes(const ModelFamily& family, std::span<const Variant> members,
                          const Experiment& experiment);

}  // namespace tutti
