#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "base/core/random.hpp"
#include "base/core/signal.hpp"
#include "model/dynamics.hpp"

namespace tutti {

/// Whether, and how, each evaluation draws its delays anew.
enum class Jitter : std::uint8_t { none, uniform, normal };

/// What a run must remember for delays, lags and trends. Nothing outlives `reset`.
class Memory {
public:
    Memory(const Model& model, Jitter jitter);

    /// Whether the element must be evaluated through this class, each time that it is drawn.
    bool tracks(ElementId id) const { return tracked_[id]; }
    /// Whether `note` must hear of the element's changes.
    bool is_lagged(ElementId id) const { return lagged_[id]; }

    void reset(RunKey key, std::span<const Level> start);
    void note(ElementId id, Row row, Level level) { histories_[id].set(row, level); }

    /// Evaluates an element for the given step.
    Level next_level(ElementId id, std::span<const Level> state, Row step);

    /// Widens `ranges` to hold every earlier level that a lag or a trend may still read after
    /// `step`.
    void include_past(std::span<LevelRange> ranges, Row step) const;

private:
    class Evaluation;

    /// Consecutive steps with the same direction of push.
    struct Spell {
        int direction;
        std::uint32_t steps;
    };

    struct Record {
        std::optional<Row> last_step;
        /// One counter for each transition, then one for balancing and one for spontaneous moves.
        std::vector<std::uint32_t> waited;
        std::deque<Spell> spells;
        std::uint32_t steps_in_spells = 0;
        std::size_t last_entry = 0;  ///< of a truth table
        std::vector<ElementId> regulators;
        std::vector<Level> seen;  ///< their levels at the last evaluation
    };

    const Model& model_;
    Jitter jitter_;
    RunKey key_;
    Row longest_lag_ = 0;
    std::vector<bool> tracked_;
    std::vector<bool> lagged_;
    std::vector<ElementId> involved_;
    std::vector<std::optional<Record>> records_;
    std::vector<Signal<Level>> histories_;
};

}  // namespace tutti
