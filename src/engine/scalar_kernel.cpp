#include "engine/scalar_kernel.hpp"

#include "base/core/collections.hpp"

namespace tutti {

ScalarKernel::ScalarKernel(ExtendedModel member, const Experiment& experiment)
    : simulator_(std::move(member), experiment.protocol, experiment.watched(), experiment.scope),
      steps_(experiment.steps()),
      observers_(simulator_.model().size()),
      outcome_(experiment) {
    for (const auto& comparison : experiment.observations()) {
        const auto& variables = comparison.variables;
        for (const auto id : variables) observers_[id].push_back(observations_.size());
        if (comparison.uses_step()) step_readers_.push_back(observations_.size());
        auto& observation = observations_.emplace_back(Observation{comparison, {}});
        if (variables.size() != 1) continue;
        const std::array levels{simulator_.model().elements[variables.front()].levels};
        if (const auto table = comparison.truth_table(levels, max_levels)) {
            observation.truth_by_level = mapped(*table, truth);
        }
    }
}

const Outcome<Truth>& ScalarKernel::run(std::uint64_t run) {
    levels_.assign(simulator_.start_levels().begin(), simulator_.start_levels().end());
    next_row_ = 0;
    for (std::size_t i = 0; i < observations_.size(); ++i) {
        outcome_.signals[i].reset(truth_of(observations_[i], 0));
    }
    simulator_.run(run, steps_, [this](std::span<const Change> changes) { observe(changes); });
    if (!step_readers_.empty()) observe_steps_before(steps_ + 1);
    outcome_.judge();
    return outcome_;
}

void ScalarKernel::observe(std::span<const Change> changes) {
    for (const auto& change : changes) {
        if (!step_readers_.empty()) observe_steps_before(change.row);
        levels_[change.element] = change.level;
        for (const auto i : observers_[change.element]) {
            outcome_.signals[i].set(change.row, truth_of(observations_[i], change.row));
        }
    }
}

void ScalarKernel::observe_steps_before(Row row) {
    for (; next_row_ < row; ++next_row_) {
        for (const auto i : step_readers_) {
            outcome_.signals[i].set(next_row_, truth_of(observations_[i], next_row_));
        }
    }
}

inline Truth ScalarKernel::truth_of(const Observation& observation, Row row) {
    const auto& [comparison, truth_by_level] = observation;
    if (!truth_by_level.empty()) [[likely]] {
        return truth_by_level[levels_[comparison.variables.front()]];
    }
    operands_.clear();
    for (const auto id : comparison.variables) operands_.push_back(levels_[id]);
    return truth(comparison.holds(operands_, row));
}

}  // namespace tutti
