#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "tutti/engine/checker.hpp"
#include "tutti/engine/measurement.hpp"
#include "tutti/extend/candidate.hpp"

namespace tutti {

/// Compares candidates with few runs for all and more for those that stay in contention.
/// Every race has runs of its own.
class Racetrack {
public:
    /// `tolerance` serves the delta score only.
    Racetrack(Checker& checker, double tolerance) : checker_(checker), tolerance_(tolerance) {}

    /// Scores every challenger, and returns the best one if it clearly beats the incumbent.
    std::optional<std::size_t> race(const Candidate& incumbent, std::span<Candidate> challengers);

private:
    Checker& checker_;
    double tolerance_;
    std::uint64_t next_run_ = first_run_for(Purpose::selecting);
};

}  // namespace tutti
