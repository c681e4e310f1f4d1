#include "tutti/engine/scalar_kernel.hpp"

#include <limits>

#include "engine/scope.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/model/dynamics.hpp"

namespace tutti {
namespace {

constexpr std::int8_t unknown_move = std::numeric_limits<std::int8_t>::min();
constexpr std::size_t largest_table = 1U << 13U;

/// Readers with too many inputs for a table all point at entry 0, and are worked out each time.
constexpr std::int32_t no_table = 0;

}  // namespace

ScalarKernel::ScalarKernel(ExtendedModel member, const Experiment& experiment)
    : member_(std::move(member)),
      key_{experiment.seed, experiment.scenario, 0},
      steps_(experiment.steps()),
      observations_(experiment.observations()),
      toggles_(toggles_of(member_.model, experiment.scenario)),
      readers_(member_.model.size()),
      move_table_{unknown_move},
      truth_table_(1),
      outcome_(experiment) {
    const auto& model = member_.model;
    state_.levels = mapped(model.elements, [&](const Element& element) {
        return element.starts[experiment.scenario].level;
    });
    state_.move_index.assign(member_.slots.size(), no_table);
    state_.moves.assign(member_.slots.size(), 0);

    auto changing = mapped(model.elements, [](const Element& element) { return element.updatable(); });
    for (const auto& toggle : toggles_) changing[toggle.element] = true;
    const auto simulated = in_scope(experiment, model.size(), influences_in(model));
    for (std::size_t slot = 0; slot < member_.slots.size(); ++slot) {
        if (simulated[member_.slots[slot]]) add_slot(static_cast<Slot>(slot), changing);
    }
    for (std::size_t i = 0; i < observations_.size(); ++i) add_observation(i);
    start_ = state_;
}

void ScalarKernel::add_slot(Slot slot, const std::vector<bool>& changing) {
    const auto id = member_.slots[slot];
    auto inputs = regulators_of(member_.model[id]);
    inputs.push_back(id);
    sort_unique(inputs);
    std::erase_if(inputs, [&](ElementId input) { return !changing[input]; });

    std::size_t entries = 1;
    for (const auto input : inputs) {
        entries = std::min(entries * member_.model[input].levels, largest_table + 1);
    }
    std::int32_t weight = 0;
    if (entries <= largest_table) {
        weight = 1;
        state_.move_index[slot] = static_cast<std::int32_t>(move_table_.size());
        move_table_.resize(move_table_.size() + entries, unknown_move);
    }
    for (const auto input : inputs) {
        readers_[input].slots.push_back({slot, weight});
        state_.move_index[slot] += weight * state_.levels[input];
        weight *= member_.model[input].levels;
    }
    state_.moves[slot] = work_out_move(slot);
    if (state_.moves[slot] != 0) ++state_.restless_slots;
}

void ScalarKernel::add_observation(std::size_t observation) {
    const auto& comparison = observations_[observation];
    const auto level_counts =
        mapped(comparison.variables, [&](std::size_t id) { return member_.model.elements[id].levels; });
    if (comparison.uses_step()) step_readers_.push_back(observation);

    auto& index = state_.truth_index.emplace_back(no_table);
    std::int32_t weight = 0;
    if (const auto table = comparison.truth_table(level_counts, largest_table)) {
        weight = 1;
        index = static_cast<std::int32_t>(truth_table_.size());
        append(truth_table_, mapped(*table, truth));
    }
    for (const auto id : comparison.variables) {
        readers_[id].observations.push_back({static_cast<std::uint32_t>(observation), weight});
        index += weight * state_.levels[id];
        weight *= member_.model.elements[id].levels;
    }
}

const Outcome<Truth>& ScalarKernel::run(std::uint64_t run) {
    state_ = start_;
    for (std::size_t i = 0; i < observations_.size(); ++i) outcome_.signals[i].reset(truth_of(i, 0));

    key_.run = run;
    Schedule schedule(key_, member_.slots.size());
    Row done = 0;
    for (const auto& [id, toggle] : toggles_) {
        if (toggle.step > steps_) break;
        advance(schedule, done, toggle.step);
        done = toggle.step;
        change(id, toggle.level - state_.levels[id], done);
    }
    advance(schedule, done, steps_);
    outcome_.judge();
    return outcome_;
}

void ScalarKernel::advance(Schedule& schedule, Row done, Row last) {
    const Move* moves = state_.moves.data();
    if (step_readers_.empty()) {
        while (done < last && state_.restless_slots > 0) {
            for (const Slot slot : schedule.after(done, last)) {
                ++done;
                if (moves[slot] != 0) [[unlikely]] {
                    update(slot, done);
                }
            }
        }
        return;
    }
    while (done < last) {
        for (const Slot slot : schedule.after(done, last)) {
            ++done;
            if (state_.restless_slots > 0 && moves[slot] != 0) update(slot, done);
            for (const auto i : step_readers_) outcome_.signals[i].set(done, truth_of(i, done));
        }
    }
}

inline void ScalarKernel::update(Slot slot, Row row) {
    Move move = state_.moves[slot];
    if (move == unknown_move) [[unlikely]] {
        move = work_out_move(slot);
        if (move == 0) {
            state_.moves[slot] = 0;
            --state_.restless_slots;
            return;
        }
    }
    change(member_.slots[slot], move, row);
}

ScalarKernel::Move ScalarKernel::work_out_move(Slot slot) {
    const auto id = member_.slots[slot];
    const auto move = static_cast<Move>(next_level(member_.model, id, state_.levels) - state_.levels[id]);
    if (state_.move_index[slot] != no_table) move_table_[state_.move_index[slot]] = move;
    return move;
}

inline void ScalarKernel::change(ElementId id, int move, Row row) {
    // Stores of single bytes may alias anything, so the compiler would load these again and again.
    Move* moves = state_.moves.data();
    std::int32_t* move_index = state_.move_index.data();
    const Move* move_table = move_table_.data();
    int restless = state_.restless_slots;

    state_.levels[id] = static_cast<Level>(state_.levels[id] + move);
    const auto& readers = readers_[id];
    for (const auto [slot, weight] : readers.slots) {
        const Move next = move_table[move_index[slot] += weight * move];
        restless += static_cast<int>(next != 0) - static_cast<int>(moves[slot] != 0);
        moves[slot] = next;
    }
    state_.restless_slots = restless;
    for (const auto [observation, weight] : readers.observations) {
        state_.truth_index[observation] += weight * move;
        outcome_.signals[observation].set(row, truth_of(observation, row));
    }
}

inline Truth ScalarKernel::truth_of(std::size_t observation, Row row) {
    const auto index = state_.truth_index[observation];
    if (index != no_table) [[likely]] {
        return truth_table_[index];
    }
    const auto& comparison = observations_[observation];
    operands_.clear();
    for (const auto id : comparison.variables) operands_.push_back(state_.levels[id]);
    return truth(comparison.holds(operands_, row));
}

}  // namespace tutti
