#pragma once

#include <cstdint>

namespace tutti {

/// How many of some independent runs met a property.
struct Tally {
    std::uint64_t successes = 0;
    std::uint64_t runs = 0;

    double fraction() const { return static_cast<double>(successes) / static_cast<double>(runs); }
    std::uint64_t failures() const { return runs - successes; }

    bool operator==(const Tally&) const = default;
};

/// A closed range of probabilities.
struct Interval {
    double low = 0;
    double high = 1;

    /// Zero inside the interval.
    double distance_to(double probability) const;

    void fields(auto&& visit) { visit(low, high); }
};

/// The 95% score interval (Wilson 1927), which stays honest when all runs agree.
Interval wilson_interval(Tally tally);

/// The same for the mean of any quantity between 0 and 1, given its variance over the runs.
Interval score_interval(double mean, double variance, double runs);

}  // namespace tutti
