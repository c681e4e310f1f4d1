#include "model/memory.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/collections.hpp"

namespace tutti {

/// One evaluation of one element. The counters behave as DiSH's do: they are not cleared when a
/// push stops, and they run even while clamping cancels the move.
class Memory::Evaluation final : public Past {
public:
    Evaluation(Memory& memory, ElementId id, std::span<const Level> state, Row step)
        : memory_(memory),
          id_(id),
          element_(memory.model_[id]),
          record_(memory.records_[id].value()),
          state_(state),
          step_(step),
          skipped_(record_.last_step ? step - *record_.last_step - 1 : 0),
          random_(memory.key_, RandomStream::Use::timing, step, id) {}

    Level next_level() {
        const auto next = element_.table ? by_table(*element_.table) : by_rules();
        record_.last_step = step_;
        std::ranges::transform(record_.regulators, record_.seen.begin(),
                               [&](ElementId id) { return state_[id]; });
        return next;
    }

    Level lagged(const Regulator& regulator) override {
        const auto lag =
            drawn(regulator.lag.value(), element_.table ? Jitter::none : Jitter::uniform);
        if (lag <= 1) return state_[regulator.element];
        return memory_.histories_[regulator.element].at(step_ - std::min(lag, step_));
    }

    Level last_seen(ElementId id) override { return record_.seen[rank_in(record_.regulators, id)]; }

private:
    Level by_table(const TruthTable& table) {
        const auto place = table_entry(memory_.model_, id_, state_, this);
        const auto& entry = table.entries[place];
        const auto previous = std::exchange(record_.last_entry, place);
        auto& waited = record_.waited.front();
        waited += skipped_;
        if (entry.delay == 0) return entry.level;
        if (table.reset ? previous != place : table.entries[previous].level != entry.level) {
            waited = 0;
        }
        if (waited++ < entry.delay) return state_[id_];
        waited = 0;
        return entry.level;
    }

    Level by_rules() {
        const int level = state_[id_];
        const int top = element_.top();
        const std::size_t balancing = 2 * std::size_t(top);
        const std::size_t spontaneous = balancing + 1;
        if (skipped_ > 0) {
            remember(record_.spells.back().direction, skipped_);
            for (const auto counter : {std::size_t(level), balancing, spontaneous}) {
                record_.waited[counter] += skipped_;
            }
        }

        const auto [cause, move] =
            push_for(element_.response, top, rule_scores(memory_.model_, id_, state_, this));
        const auto& delays = element_.delays;
        bool moves = false;
        int direction = 0;
        if (cause == Push::Cause::up || cause == Push::Cause::down) {
            direction = cause == Push::Cause::up ? 1 : -1;
            const std::size_t counter = direction > 0 || level == 0 ? level : 2 * top - level;
            const auto delay =
                jittered(delays.transitions.empty() ? 0 : delays.transitions[counter]);
            moves = is_due(counter, delay,
                           direction < 0 && level == 0 ? 0 : agreeing(direction, delay));
        } else if (move != 0) {
            const bool balanced = cause == Push::Cause::balance;
            const auto delay =
                balanced ? drawn(delays.balancing, memory_.jitter_) : jittered(delays.spontaneous);
            moves = is_due(balanced ? balancing : spontaneous, delay, agreeing(0, delay));
        }
        remember(direction, 1);
        return static_cast<Level>(moves ? std::clamp(level + move, 0, top) : level);
    }

    bool is_due(std::size_t counter, std::uint32_t delay, std::uint32_t agreeing_steps) {
        auto& waited = record_.waited[counter];
        const bool due = waited >= delay && agreeing_steps + element_.delays.noise >= delay;
        waited = due ? 0 : waited + 1;
        return due;
    }

    /// How many of the last `steps` pushed this way; 0 unless that many are remembered.
    std::uint32_t agreeing(int direction, std::uint32_t steps) const {
        if (record_.steps_in_spells < steps) return 0;
        std::uint32_t count = 0;
        for (auto spell = record_.spells.rbegin(); steps > 0; ++spell) {
            const auto taken = std::min(steps, spell->steps);
            if (spell->direction == direction) count += taken;
            steps -= taken;
        }
        return count;
    }

    void remember(int direction, std::uint32_t steps) {
        auto& spells = record_.spells;
        if (spells.empty() || spells.back().direction != direction) {
            spells.push_back({direction, 0});
        }
        spells.back().steps += steps;
        record_.steps_in_spells += steps;
        const auto kept = element_.delays.longest() + 1;
        while (record_.steps_in_spells > kept) {
            const auto forgotten = std::min(record_.steps_in_spells - kept, spells.front().steps);
            record_.steps_in_spells -= forgotten;
            if ((spells.front().steps -= forgotten) == 0) spells.pop_front();
        }
    }

    std::uint32_t jittered(std::uint32_t delay) {
        return delay == 0 ? 0 : drawn(delay, memory_.jitter_);
    }

    std::uint32_t drawn(std::uint32_t nominal, Jitter jitter) {
        const std::int64_t spread = element_.delays.spread;
        if (jitter == Jitter::none || spread == 0) return nominal;
        const auto offset = jitter == Jitter::uniform
                                ? random_.below(2 * spread + 1) - spread
                                : std::lround(random_.normal() * static_cast<double>(spread));
        return static_cast<std::uint32_t>(std::max<std::int64_t>(nominal + offset, 0));
    }

    Memory& memory_;
    ElementId id_;
    const Element& element_;
    Record& record_;
    std::span<const Level> state_;
    Row step_;
    Row skipped_;  ///< steps between the last evaluation and this one
    RandomStream random_;
};

Memory::Memory(const Model& model, Jitter jitter)
    : model_(model),
      jitter_(jitter),
      tracked_(model.size()),
      lagged_(model.size()),
      records_(model.size()),
      histories_(model.size()) {
    for (const auto id : updatable_elements(model)) {
        const auto& element = model[id];
        // Under jitter even a balancing delay of 0 is drawn anew.
        const bool jittery = jitter != Jitter::none && !element.rules.positive.empty() &&
                             !element.rules.negative.empty();
        if (!has_memory(element) && !jittery) continue;
        tracked_[id] = true;
        involved_.push_back(id);
        records_[id].emplace().regulators = regulators_of(element);
        for (const auto& mention : mentions_in(element)) {
            if (!mention.lag) continue;
            lagged_[mention.element] = true;
            longest_lag_ = std::max(longest_lag_, *mention.lag + element.delays.spread);
            involved_.push_back(mention.element);
        }
    }
    sort_unique(involved_);
}

void Memory::reset(RunKey key, std::span<const Level> start) {
    key_ = key;
    for (const auto id : involved_) {
        histories_[id].reset(start[id]);
        auto& record = records_[id];
        if (!record) continue;
        record->last_step.reset();
        record->waited.assign(2 * std::size_t(model_[id].levels), 0);
        record->spells.clear();
        record->steps_in_spells = 0;
        record->seen = mapped(record->regulators, [&](ElementId seen) { return start[seen]; });
        record->last_entry = model_[id].table ? table_entry(model_, id, start) : 0;
    }
}

Level Memory::next_level(ElementId id, std::span<const Level> state, Row step) {
    return Evaluation(*this, id, state, step).next_level();
}

void Memory::include_past(std::span<LevelRange> ranges, Row step) const {
    const auto include = [&](ElementId id, Level level) {
        ranges[id] = hull_of(ranges[id], {level, level});
    };
    for (const auto id : involved_) {
        const auto& history = histories_[id];
        for (auto piece = lagged_[id] ? history.size() : 0;
             piece-- > 0 && history.end(piece) > step - std::min(step, longest_lag_);) {
            include(id, history.value(piece));
        }
        const auto& record = records_[id];
        if (!record || !record->last_step) continue;
        for (std::size_t i = 0; i < record->seen.size(); ++i) {
            include(record->regulators[i], record->seen[i]);
        }
    }
}

}  // namespace tutti
