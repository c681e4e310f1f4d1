#include "tutti/engine/lane_kernel.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/lane_machine.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/lane_kernel.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tutti::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Lists the gates of the drawn slots. A loop over each slot's own gates would end at an
/// unpredictable point in every step; a fixed-size store and a variable advance do not branch.
HWY_INLINE std::span<const std::uint32_t> list_gates(std::span<const Routine> routines,
                                                     std::span<const Slot> drawn,
                                                     std::uint32_t* stream) {
    const hn::CappedTag<std::uint32_t, LaneMachine::stream_slack / 2> tag;
    const auto ascending = hn::Iota(tag, 0);
    auto* end = stream;
    std::uint32_t step = 0;
    for (const Slot slot : drawn) {
        const auto [first_gate, gates] = routines[slot];
        std::uint32_t listed = 0;
        do {
            for (int half = 0; half < 2; ++half, listed += hn::Lanes(tag)) {
                hn::StoreU(hn::Add(ascending, hn::Set(tag, step + first_gate + listed)), tag,
                           end + listed);
            }
        } while (listed < gates);
        end += gates;
        step += 1U << LaneMachine::step_shift;
    }
    return {stream, end};
}

HWY_INLINE void run_gates(LaneMachine& machine, std::span<const std::uint32_t> stream,
                          Row first_row) {
    const hn::CappedTag<std::uint64_t, LaneMask::word_count> tag;
    const Gate* gates = machine.program.gates.data();
    std::uint64_t* memory = machine.program.memory.front().words.data();
    Signal<LaneMask>* signals = machine.outcome.signals.data();

    LaneMask sum;
    for (const auto entry : stream) {
        const Gate& gate = gates[entry % (1U << LaneMachine::step_shift)];
        const auto carry = hn::Set(tag, gate.carry);
        const auto factors = gate.factors;
        const auto output = gate.output;
        for (std::size_t word = 0; word < LaneMask::word_count; word += hn::Lanes(tag)) {
            const auto load = [&](std::size_t i)
                                  HWY_ATTR { return hn::Load(tag, memory + factors[i] + word); };
            auto products = hn::And(load(0), load(1));
            for (std::size_t i = 2; i < factors.size(); i += 2) {
                products = hn::OrAnd(products, load(i), load(i + 1));
            }
            const auto part = hn::OrAnd(products, carry, hn::Load(tag, &sum.words[word]));
            hn::Store(part, tag, &sum.words[word]);
            hn::Store(part, tag, memory + output + word);
            hn::Store(hn::Not(part), tag, memory + complement_of(output) + word);
        }
        if (gate.observation != Gate::unobserved) {
            signals[gate.observation].set(first_row + (entry >> LaneMachine::step_shift), sum);
        }
    }
}

// Flattened, so that the monitor too is compiled for this instruction set.
HWY_FLATTEN void run_lanes(LaneMachine& machine) {
    const auto& program = machine.program;
    for (auto& signal : machine.outcome.signals) signal.reset({});

    Schedule schedule(machine.key, program.slots.size());
    auto timed = program.timed.begin();
    for (Row done = 0;;) {
        const Row next_stop = timed == program.timed.end() ? Signal<LaneMask>::never : timed->row;
        if (done == next_stop) {
            const Slot only = 0;
            run_gates(machine,
                      list_gates({&timed++->routine, 1}, {&only, 1}, machine.stream.data()), done);
        } else if (done == machine.steps) {
            break;
        } else if (program.slots.empty()) {
            done = std::min(next_stop, machine.steps);
        } else {
            const auto drawn = schedule.after(done, std::min(next_stop, machine.steps));
            run_gates(machine, list_gates(program.slots, drawn, machine.stream.data()), done + 1);
            done += drawn.size();
        }
    }
    machine.outcome.judge();
}

const char* target_name() {
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace tutti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tutti {

HWY_EXPORT(run_lanes);
HWY_EXPORT(target_name);

std::string_view LaneKernel::target() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

LaneKernel::LaneKernel(const ModelFamily& family, std::span<const Variant> members,
                       const Experiment& experiment)
    : machine_(std::make_unique<LaneMachine>(LaneMachine{
          .program = compile_lanes(family, members, experiment),
          .outcome = Outcome<LaneMask>(experiment),
          .key = experiment.protocol.key(0),
          .steps = experiment.steps(),
          .stream = {},
      })) {
    static_assert(Schedule::block_steps <= 1U << (32 - LaneMachine::step_shift));
    const auto& program = machine_->program;
    if (program.gates.size() >= 1U << LaneMachine::step_shift) {
        throw std::length_error("the rules are too large for the lane kernel");
    }
    std::size_t longest = program.gates.size();
    for (const auto& slot : program.slots) {
        longest = std::max(longest, std::size_t{slot.gates} * Schedule::block_steps);
    }
    machine_->stream.resize(longest + LaneMachine::stream_slack);
}

LaneKernel::~LaneKernel() = default;

const Outcome<LaneMask>& LaneKernel::run(std::uint64_t run) {
    machine_->key.run = run;
    auto& program = machine_->program;
    program.random_starts.draw(machine_->key, [&](ElementId id, Level level) {
        const auto& planes = program.start_planes[id];
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            const auto lanes = plane < level ? ~LaneMask{} : LaneMask{};
            program.memory[planes[plane] / LaneMask::word_count] = lanes;
            program.memory[complement_of(planes[plane]) / LaneMask::word_count] = ~lanes;
        }
    });
    HWY_DYNAMIC_DISPATCH(run_lanes)(*machine_);
    return machine_->outcome;
}

}  // namespace tutti
#endif
