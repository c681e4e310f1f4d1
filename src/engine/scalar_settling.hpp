#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/propagation.hpp"
#include "engine/settling.hpp"
#include "engine/simulator.hpp"
#include "engine/small_loops.hpp"

namespace tutti {

/// Judges the settled levels of one model, one run at a time.
class ScalarSettling {
public:
    using Verdict = SettlingVerdict<bool>;

    ScalarSettling(ExtendedModel member, const SettlingExperiment& experiment, Scrutiny scrutiny);

    /// One for each level. Valid until the next call.
    const std::vector<Verdict>& run(std::uint64_t run);

private:
    /// An element's attracting levels for each combination of its inputs' ranges, as they are met.
    struct RangeTable {
        std::vector<ElementId> inputs;
        std::vector<std::optional<LevelRange>> entries;  ///< empty if there would be too many
    };

    /// Finds `trap_space_` and `final_ranges_`. Returns whether some move is bound to follow.
    bool bound_future();
    LevelRange attracting(ElementId id, std::span<const LevelRange> ranges);
    LevelRange remembered_levels(ElementId id, std::span<const LevelRange> ranges);
    std::optional<Verdict> examine(std::size_t level, std::size_t examination, bool is_calm);

    Simulator simulator_;
    SettlingExperiment experiment_;
    Scrutiny scrutiny_;
    Propagation propagation_;
    std::vector<SmallLoops> loops_;
    std::vector<RangeTable> tables_;  ///< by element
    std::vector<LevelRange> trap_space_;
    std::vector<LevelRange> final_ranges_;
    std::vector<std::uint32_t> changes_;  ///< by element, since the last examination
    std::vector<Verdict> verdicts_;
};

}  // namespace tutti
