#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <string>

namespace tutti::testing {

/// Seconds for one call of `work(n)`, where n counts the calls: the best of five spells of 0.1 s.
double seconds_per_call(auto work) {
    using Clock = std::chrono::steady_clock;
    double best = std::numeric_limits<double>::infinity();
    std::uint64_t calls = 0;
    for (int spell = 0; spell < 5; ++spell) {
        const auto start = Clock::now();
        const auto first = calls;
        std::chrono::duration<double> elapsed{};
        for (; elapsed.count() < 0.1; elapsed = Clock::now() - start) {
            for (int i = 0; i < 8; ++i) work(calls++);
        }
        best = std::min(best, elapsed.count() / static_cast<double>(calls - first));
    }
    return best;
}

/// A figure that is not within its target makes the program fail in the end.
bool is_within(double figure, double at_most);

/// Prints a row of the results table, and whether the figure is within its target.
void report(const std::string& what, double figure, const std::string& unit, double at_most = 0);

/// Defining one makes a group of benchmarks known under its name.
struct BenchmarkGroup {
    BenchmarkGroup(const char* name, void (*run)());
};

}  // namespace tutti::testing
