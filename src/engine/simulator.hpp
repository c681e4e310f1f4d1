#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/move_cache.hpp"
#include "engine/protocol.hpp"
#include "engine/random_starts.hpp"
#include "engine/turns.hpp"

namespace tutti {

struct Change {
    Row row;
    ElementId element;
    Level level;
    std::int8_t move;
};

/// Runs one model, one run at a time, in any notation and under any scheme.
class Simulator {
public:
    /// Hears of changes in order, some at a time. Those at row 0 are random starts.
    using Listener = std::function<void(std::span<const Change>)>;

    /// Only changes of the `watched` elements are reported.
    Simulator(ExtendedModel member, Protocol protocol, const std::vector<std::size_t>& watched,
              Scope scope = Scope::upstream_of_watched);
    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;
    ~Simulator() = default;

    const Model& model() const { return member_.model; }
    /// The levels before a run's first change.
    std::span<const Level> start_levels() const { return cache_.start_levels(); }
    /// The levels at the end of the last run.
    std::span<const Level> levels() const { return cache_.levels(); }

    void run(std::uint64_t run, Row steps, const Listener& listener);

    /// A run in parts. The listener must outlive it.
    void start(std::uint64_t run, const Listener& listener);
    void continue_to(Row step);

    /// Whether no simulated element can move now. Toggles may still follow.
    bool has_stopped() const { return cache_.is_settled(); }
    /// Whether the element is simulated, and neither pinned nor without a rule.
    bool is_moving(ElementId id) const { return moving_[id]; }
    /// False if a draw of the element would surely do nothing now.
    bool may_move(ElementId id) const {
        return moving_[id] && cache_.moves()[*turns_.slot_of[id]] != 0;
    }
    /// The present levels, and the earlier ones that rules may still read.
    std::vector<LevelRange> levels_in_force() const;

    /// The element that each step of a run draws, under a scheme that draws one.
    std::vector<ElementId> draws(std::uint64_t run, Row steps) const;

private:
    void advance(Row done, Row last);
    void draw_singly(Row done, Row last);
    void draw_turns(Row done, Row last);
    void step_round(Row step);
    void step_by_chance(Row step);
    bool takes_part(Slot slot, Row step) const;

    void update(Slot slot, Row step);
    void update_together(std::span<const Slot> slots, Row step);
    void change(ElementId id, int move, Row row);
    void report();

    ExtendedModel member_;
    Protocol protocol_;
    std::vector<Start> starts_;
    std::vector<ScheduledToggle> toggles_;
    RandomStarts random_starts_;
    Turns turns_;
    Memory memory_;
    std::vector<bool> moving_;
    MoveCache cache_;
    std::vector<std::uint8_t> watched_;
    bool has_lags_ = false;

    RunKey key_;
    Row done_ = 0;
    std::size_t toggles_done_ = 0;
    const Listener* listener_ = nullptr;
    std::array<Change, 512> log_{};
    std::size_t logged_ = 0;
    std::vector<Slot> chosen_;
    std::vector<std::pair<ElementId, int>> pending_;
};

}  // namespace tutti
