#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/statistics/sequential_test.hpp"
#include "engine/checker.hpp"

namespace tutti {

inline constexpr std::uint64_t default_runs = 10'000;

/// Each purpose has runs of its own, so that no figure rests on the runs that selected its model.
enum class Purpose : std::uint8_t { reporting, deciding, selecting };

constexpr std::uint64_t first_run_for(Purpose purpose) {
    return static_cast<std::uint64_t>(purpose) << 56U;
}

/// How probabilities are obtained. With neither member set, from `default_runs` runs.
struct Sampling {
    std::optional<std::uint64_t> runs{};
    std::optional<SequentialTest> test{};
};

/// The runs that gave a property no verdict. None of them is a success.
struct OpenRuns {
    std::uint64_t oscillating = 0;  ///< the element of a settled level kept changing
    std::uint64_t undecided = 0;    ///< the run had not settled, or a saved one ended too early
};

/// A sequential test under way.
struct TestState {
    Tally tally;
    OpenRuns open;
    std::optional<Conclusion> conclusion;

    /// Takes further runs in order, and ignores those after the test has stopped.
    void feed(const SequentialTest& test, bool success);
    void feed(const SequentialTest& test, const Verdicts& verdicts, std::size_t candidate,
              std::size_t property);
};

/// What is known of one property of one model.
struct Measurement {
    Tally tally;
    double probability = 0;
    Interval interval;
    std::optional<bool> accepted{};  ///< after a hypothesis test
    Tally test_tally{};              ///< where that test stopped
    OpenRuns open{};
};

/// Undecided runs widen the interval upward.
Measurement measurement_of(Tally tally, OpenRuns open = {});

/// One for each property.
using Measurements = std::vector<Measurement>;

struct RunCounts {
    Tally tally;
    OpenRuns open{};
};

/// By candidate, then by property.
std::vector<std::vector<RunCounts>> count_runs(Checker& checker,
                                               std::span<const Variant> candidates, RunRange runs,
                                               Scrutiny scrutiny);

/// Measures every property of every candidate, and decides those that have a threshold.
std::vector<Measurements> measure(Checker& checker, std::span<const Variant> candidates,
                                  const Sampling& sampling, Purpose purpose = Purpose::reporting);

/// From the verdicts on saved runs.
Measurement measure(const Property& property, const std::vector<std::optional<bool>>& verdicts);

}  // namespace tutti
