#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/lane_machine.hpp"
#include "model/dynamics.hpp"

// `ScalarSettling` on the lanes, with the same verdicts. These are templates so that the kernel can
// compile them for each instruction set.
namespace tutti {

/// Replaces a row's range by `combine(bound, present, attracting)`, plane by plane, in the lanes
/// where the row has a rule. Returns whether that changed it.
bool revise_range(LaneProgram& program, const RowBounds& bounds, const auto& run_routine,
                  const auto& combine) {
    LaneMask changed;
    for (const auto& [routine, lanes] : bounds.rules) {
        run_routine(routine);
        const auto revise = [&, &moved = lanes](Bound bound, Register place, Register attracting) {
            const auto before = program.read(place);
            const auto after =
                (moved & combine(bound, before, program.read(attracting))) | (~moved & before);
            changed = changed | (before & ~after) | (~before & after);
            program.write(place, after);
        };
        for (std::size_t plane = 0; plane < bounds.low.size(); ++plane) {
            revise(Bound::lower, bounds.low[plane], program.attracting_low[plane]);
            revise(Bound::upper, bounds.high[plane], program.attracting_high[plane]);
        }
    }
    return changed != LaneMask{};
}

/// Leaves each row's final range in its registers. Returns the lanes in which some move is bound to
/// follow.
LaneMask bound_future(LaneMachine& machine, const auto& run_routine) {
    auto& program = machine.program;
    const auto& rows = program.bounds;
    for (const auto& bounds : rows) {
        for (std::size_t plane = 0; plane < bounds.low.size(); ++plane) {
            program.write(bounds.low[plane], program.read(bounds.level[plane]));
            program.write(bounds.high[plane], program.read(bounds.level[plane]));
        }
    }
    const auto widen = [](Bound bound, const LaneMask& present, const LaneMask& attracting) {
        return bound == Bound::lower ? present & attracting : present | attracting;
    };
    machine.propagation.run(
        [&](std::size_t row) { return !rows[row].rules.empty(); },
        [&](std::size_t row) { return revise_range(program, rows[row], run_routine, widen); });

    const auto is_free = [&](std::size_t row) {
        const auto& bounds = rows[row];
        return !std::ranges::equal(bounds.low, bounds.high, [&](Register low, Register high) {
            return program.read(low) == program.read(high);
        });
    };
    const auto narrow = [](Bound, const LaneMask&, const LaneMask& attracting) {
        return attracting;
    };
    machine.propagation.run(is_free, [&](std::size_t row) {
        return is_free(row) && revise_range(program, rows[row], run_routine, narrow);
    });

    LaneMask outside;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t plane = 0; plane < rows[row].low.size(); ++plane) {
            const auto level = program.read(rows[row].level[plane]);
            outside = outside |
                      (program.upstream[row] & ((program.read(rows[row].low[plane]) & ~level) |
                                                (level & ~program.read(rows[row].high[plane]))));
        }
    }
    return outside;
}

/// Decides the verdict in those `open` lanes whose final range is one level.
inline void read_verdict(const LaneProgram& program, SettledLevel wanted, const LaneMask& open,
                         SettlingVerdict<LaneMask>& verdict) {
    const auto& bounds = program.bounds[wanted.element];
    const auto& low = bounds.low.empty() ? bounds.level : bounds.low;
    const auto& high = bounds.low.empty() ? bounds.level : bounds.high;
    auto fixed = open;
    auto at_level = ~LaneMask{};
    for (std::size_t plane = 0; plane < low.size(); ++plane) {
        const auto reached = program.read(low[plane]);
        fixed = fixed & (reached | ~program.read(high[plane]));
        at_level = at_level & (plane < wanted.level ? reached : ~reached);
    }
    verdict.holds = verdict.holds | (fixed & at_level);
    verdict.unsettled = verdict.unsettled & ~fixed;
}

void judge_settling(LaneMachine& machine, const auto& continue_to, const auto& run_routine) {
    const auto& [protocol, levels, schedule] = machine.settling;
    auto running = machine.used_lanes;
    std::ranges::fill(machine.settled, SettlingVerdict<LaneMask>{.unsettled = running});
    LaneMask was_calm;
    for (std::size_t examination = 0;
         examination < schedule.steps().size() && running != LaneMask{}; ++examination) {
        continue_to(schedule.steps()[examination]);
        const auto is_calm = ~bound_future(machine, run_routine);
        LaneMask open;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            read_verdict(machine.program, levels[i], running, machine.settled[i]);
            open = open | machine.settled[i].unsettled;
        }
        running = running & open;
        if (schedule.may_give_up(examination)) running = running & ~(is_calm & was_calm);
        was_calm = is_calm;
    }
}

}  // namespace tutti
