#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/experiment.hpp"
#include "engine/lane_mask.hpp"
#include "engine/random_starts.hpp"
#include "model/extension.hpp"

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

/// What it takes to bound the future of one row, for settled levels. All lists of registers run
/// over its planes.
struct RowBounds {
    /// A routine that leaves the row's attracting levels in the program's `attracting_*`.
    struct Rule {
        Routine routine;
        LaneMask lanes;  ///< those in which it moves the row
    };

    std::vector<Register> level;
    std::vector<Register> low;
    std::vector<Register> high;
    std::vector<Rule> rules;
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

    // Only for settled levels:
    std::vector<RowBounds> bounds;  ///< by row; a row that never moves has only its level
    std::vector<Arc> influences;
    std::vector<LaneMask> upstream;  ///< by row: the lanes in which it can affect a watched one
    std::vector<Register> attracting_low;
    std::vector<Register> attracting_high;

    LaneMask read(Register place) const { return memory[place / LaneMask::word_count]; }
    void write(Register place, const LaneMask& lanes) {
        memory[place / LaneMask::word_count] = lanes;
        memory[complement_of(place) / LaneMask::word_count] = ~lanes;
    }
};

/// `settling` lists the elements whose settled levels will be judged.
LaneProgram compile_lanes(const ModelFamily& family, std::span<const Variant> members,
                          const Experiment& experiment, const std::vector<std::size_t>& settling);

}  // namespace tutti
