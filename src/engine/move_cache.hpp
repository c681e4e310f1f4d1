#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/schedule.hpp"
#include "model/extension.hpp"
#include "model/memory.hpp"

namespace tutti {

/// A run's levels, and for each slot the move that it would make if it were drawn now. Most steps
/// change nothing, and then cost only a look at that move. A real change updates the moves of its
/// targets from tables, which are filled in as states are met.
class MoveCache {
public:
    using Move = std::int8_t;

    /// Only the `simulated` elements ever move by themselves.
    MoveCache(const ExtendedModel& member, Memory& memory, const std::vector<Start>& starts,
              const std::vector<bool>& simulated);

    /// Returns to the start state, with random starts at level 0.
    void reset() { state_ = start_; }

    std::span<const Level> start_levels() const { return start_.levels; }
    std::span<const Level> levels() const { return state_.levels; }
    /// By slot; 0 where a draw would do nothing.
    const Move* moves() const { return state_.moves.data(); }
    bool is_settled() const { return state_.restless_slots == 0; }

    /// Evaluates a slot for the given step.
    int move_of(Slot slot, Row step) {
        const Move move = state_.moves[slot];
        return move == unknown ? work_out(slot, step) : move;
    }

    void apply(ElementId id, int move) {
        // Stores of single bytes may alias anything, so the compiler would load these repeatedly.
        Move* moves = state_.moves.data();
        std::int32_t* entries = state_.entries.data();
        const Move* table = table_.data();
        int restless = state_.restless_slots;

        state_.levels[id] = static_cast<Level>(state_.levels[id] + move);
        for (const auto [slot, weight] : readers_[id]) {
            const Move next = table[entries[slot] += weight * move];
            restless += static_cast<int>(next != 0) - static_cast<int>(moves[slot] != 0);
            moves[slot] = next;
        }
        state_.restless_slots = restless;
    }

private:
    static constexpr Move unknown = std::numeric_limits<Move>::min();

    /// An element's level is one digit of the table entry of each slot that reads it.
    struct Digit {
        std::uint32_t slot;
        std::int32_t weight;
    };

    struct State {
        std::vector<Level> levels;
        std::vector<std::int32_t> entries;  ///< by slot
        std::vector<Move> moves;            ///< by slot
        int restless_slots = 0;             ///< those whose move is not 0
    };

    void add_slot(Slot slot, const std::vector<bool>& changing);
    int work_out(Slot slot, Row step);

    const ExtendedModel& member_;
    Memory& memory_;
    std::vector<std::vector<Digit>> readers_;  ///< by element
    std::vector<Move> table_{unknown};
    State start_;
    State state_;
};

}  // namespace tutti
