#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tutti/engine/experiment.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

/// Runs one model, one run at a time. Most steps change nothing, so each slot keeps the move that
/// it would make if drawn, and only a real change costs more than a look at that.
class ScalarKernel {
public:
    ScalarKernel(ExtendedModel member, const Experiment& experiment);

    /// Valid until the next call.
    const Outcome<Truth>& run(std::uint64_t run);

private:
    using Move = std::int8_t;

    /// An element's level is one digit of the table index of each slot or observation that reads it.
    struct Digit {
        std::uint32_t reader;
        std::int32_t weight;
    };

    struct Readers {
        std::vector<Digit> slots;
        std::vector<Digit> observations;
    };

    struct State {
        std::vector<Level> levels;
        std::vector<std::int32_t> move_index;   ///< by slot, into `move_table_`
        std::vector<std::int32_t> truth_index;  ///< by observation, into `truth_table_`
        std::vector<Move> moves;                ///< by slot
        int restless_slots = 0;                 ///< those whose move is not 0
    };

    void add_slot(Slot slot, const std::vector<bool>& changing);
    void add_observation(std::size_t observation);

    void advance(Schedule& schedule, Row done, Row last);
    void update(Slot slot, Row row);
    Move work_out_move(Slot slot);
    void change(ElementId id, int move, Row row);
    Truth truth_of(std::size_t observation, Row row);

    ExtendedModel member_;
    RunKey key_;
    Row steps_;
    std::vector<Comparison> observations_;
    std::vector<std::size_t> step_readers_;  ///< observations that must be made at every step
    std::vector<ScheduledToggle> toggles_;
    std::vector<Readers> readers_;  ///< by element
    std::vector<Move> move_table_;  ///< filled in as states are met
    std::vector<Truth> truth_table_;
    std::vector<double> operands_;
    State start_;
    State state_;
    Outcome<Truth> outcome_;
};

}  // namespace tutti
