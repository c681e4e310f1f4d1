#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/core/random.hpp"
#include "base/core/signal.hpp"

namespace tutti {

/// A place in the list of elements that a step draws from.
using Slot = std::uint16_t;

/// The slot drawn at each step of a run, uniformly and with replacement. Step t + 1 scales word
/// t mod 4 of Philox4x32-10 (Salmon et al. 2011), keyed by the seed, at the counter
/// (t / 4, scenario, run).
class Schedule {
public:
    static constexpr Row block_steps = 256;

    Schedule(RunKey key, std::size_t slots) : key_(key), slots_(slots) {}

    /// The slots of the steps after `done`, up to step `last` or the end of their block.
    std::span<const Slot> after(Row done, Row last) {
        const Row offset = done % block_steps;
        const Row count = std::min(block_steps - offset, last - done);
        draw(done - offset, offset + count);
        return std::span(block_).subspan(offset, count);
    }

private:
    void draw(Row steps_before, Row count);

    RunKey key_;
    std::size_t slots_;
    alignas(64) std::array<Slot, block_steps> block_;
};

}  // namespace tutti
