#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bltl/property.hpp"
#include "engine/protocol.hpp"

// A run meets "X settles at L" once that is proved from its state. The state is widened to ranges
// of levels that no update can leave (a trap space), and these are narrowed by every move that is
// bound to happen (percolation). An element whose range is then one level ends there, however long
// the signal takes.
namespace tutti {

/// How much work goes into a run whose settled level cannot be proved at once.
enum class Scrutiny : std::uint8_t {
    search,  ///< gives up early, and counts only successes
    screen,  ///< runs for long, and counts the runs that give no proof
    report,  ///< also visits all states of small feedback loops; never on the lane kernel
};

/// The steps at which a run is examined. Each lies twice as far past the last toggle as the one
/// before.
class SettlingSchedule {
public:
    SettlingSchedule() = default;
    /// `extra_slots` counts the elements that an extension gives their first rule.
    SettlingSchedule(const Model& baseline, std::size_t extra_slots, const Protocol& protocol,
                     Scrutiny scrutiny);

    const std::vector<Row>& steps() const { return steps_; }

    /// Whether a run without a proof may be given up at this examination. It goes on in any case
    /// while some element has yet to make a move that it is bound to make.
    bool may_give_up(std::size_t examination) const { return examination >= first_to_give_up_; }

private:
    std::vector<Row> steps_;
    std::size_t first_to_give_up_ = 0;
};

/// Settled levels to judge under one condition.
struct SettlingExperiment {
    Protocol protocol;
    std::vector<SettledLevel> levels;
    SettlingSchedule schedule;

    std::vector<std::size_t> watched() const;
};

/// What one run showed of one settled level. At most one of the three is true in any lane.
template <class Lanes>
struct SettlingVerdict {
    Lanes holds{};
    Lanes oscillates{};  ///< the element kept changing; told only under `Scrutiny::report`
    Lanes unsettled{};   ///< the run was given up
};

}  // namespace tutti
