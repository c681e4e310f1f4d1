#include "engine/lane_kernel.hpp"

#include <algorithm>
#include <utility>

#include "engine/lane_machine.hpp"
#include "engine/lane_settling.hpp"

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

HWY_INLINE void run_routine(LaneMachine& machine, const Routine& routine) {
    const Slot only = 0;
    run_gates(machine, list_gates({&routine, 1}, {&only, 1}, machine.stream.data()), machine.done);
}

HWY_INLINE void continue_to(LaneMachine& machine, Row last) {
    const auto& program = machine.program;
    Schedule schedule(machine.key, program.slots.size());
    for (auto& done = machine.done;;) {
        const Row next_stop = machine.timed_done == program.timed.size()
                                  ? Signal<LaneMask>::never
                                  : program.timed[machine.timed_done].row;
        if (done == next_stop) {
            run_routine(machine, program.timed[machine.timed_done++].routine);
        } else if (done == last) {
            break;
        } else if (program.slots.empty()) {
            done = std::min(next_stop, last);
        } else {
            const auto drawn = schedule.after(done, std::min(next_stop, last));
            run_gates(machine, list_gates(program.slots, drawn, machine.stream.data()), done + 1);
            done += drawn.size();
        }
    }
}

// Flattened, so that the monitor too is compiled for this instruction set.
HWY_FLATTEN void run_lanes(LaneMachine& machine) {
    for (auto& signal : machine.outcome.signals) signal.reset({});
    continue_to(machine, machine.steps);
    machine.outcome.judge();
}

HWY_FLATTEN void settle_lanes(LaneMachine& machine) {
    judge_settling(
        machine, [&](Row step) HWY_ATTR { continue_to(machine, step); },
        [&](const Routine& routine) HWY_ATTR { run_routine(machine, routine); });
}

const char* target_name() {
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace tutti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tutti {

HWY_EXPORT(run_lanes);
HWY_EXPORT(settle_lanes);
HWY_EXPORT(target_name);

std::string_view LaneKernel::target() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

LaneMachine::LaneMachine(LaneProgram compiled, const Experiment& experiment)
    : program(std::move(compiled)),
      outcome(experiment),
      key(experiment.protocol.key(0)),
      steps(experiment.steps()) {
    static_assert(Schedule::block_steps <= 1U << (32 - step_shift));
    if (program.gates.size() >= 1U << step_shift) return;
    std::size_t longest = program.gates.size();
    for (const auto& slot : program.slots) {
        longest = std::max(longest, std::size_t{slot.gates} * Schedule::block_steps);
    }
    stream.resize(longest + stream_slack);
}

void LaneMachine::start(std::uint64_t run) {
    key.run = run;
    done = 0;
    timed_done = 0;
    program.random_starts.draw(key, [&](ElementId id, Level level) {
        const auto& planes = program.start_planes[id];
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            program.write(planes[plane], plane < level ? ~LaneMask{} : LaneMask{});
        }
    });
}

LaneKernel::LaneKernel(const ModelFamily& family, std::span<const Variant> members,
                       const Experiment& experiment)
    : machine_(std::make_unique<LaneMachine>(compile_lanes(family, members, experiment, {}),
                                             experiment)) {}

LaneKernel::LaneKernel(const ModelFamily& family, std::span<const Variant> members,
                       const SettlingExperiment& experiment) {
    const Experiment runs{experiment.protocol, {}};
    machine_ = std::make_unique<LaneMachine>(
        compile_lanes(family, members, runs, experiment.watched()), runs);
    machine_->settling = experiment;
    for (std::size_t lane = 0; lane < members.size(); ++lane) machine_->used_lanes.set(lane);
    machine_->propagation = {machine_->program.bounds.size(), machine_->program.influences};
    machine_->settled.resize(experiment.levels.size());
}

LaneKernel::~LaneKernel() = default;

bool LaneKernel::fits() const {
    return !machine_->stream.empty();
}

const Outcome<LaneMask>& LaneKernel::run(std::uint64_t run) {
    machine_->start(run);
    HWY_DYNAMIC_DISPATCH(run_lanes)(*machine_);
    return machine_->outcome;
}

const std::vector<SettlingVerdict<LaneMask>>& LaneKernel::settle(std::uint64_t run) {
    machine_->start(run);
    HWY_DYNAMIC_DISPATCH(settle_lanes)(*machine_);
    return machine_->settled;
}

}  // namespace tutti
#endif
