#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <span>

#include "benchmarks/benchmark.hpp"
#include "support/files.hpp"

namespace tutti::testing {
namespace {

std::map<std::string, void (*)()>& groups() {
    static std::map<std::string, void (*)()> all;
    return all;
}

int misses = 0;

}  // namespace

BenchmarkGroup::BenchmarkGroup(const char* name, void (*run)()) {
    groups().emplace(name, run);
}

bool is_within(double figure, double at_most) {
    const bool within = figure <= at_most;
    if (!within) ++misses;
    return within;
}

void report(const std::string& what, double figure, const std::string& unit, double at_most) {
    const auto target =
        at_most == 0
            ? ""
            : fmt::format("{} {:.4g}", is_within(figure, at_most) ? "within" : "MISSES", at_most);
    fmt::print("{:<72} {:>10.4g} {:<4} {}\n", what, figure, unit, target);
    std::fflush(stdout);
}

}  // namespace tutti::testing

/// Runs the groups named as arguments, or all. Exits with 1 if a target is missed or a run fails,
/// and with 2 if nothing could be measured.
int main(int argc, char** argv) try {
    using namespace tutti::testing;
    const auto wanted = std::span(argv, argc).subspan(1);
    for (const char* name : wanted) {
        if (groups().contains(name)) continue;
        fmt::print(stderr, "'{}' is no group of benchmarks; choose from:\n", name);
        for (const auto& group : groups()) fmt::print(stderr, "  {}\n", group.first);
        return 2;
    }
    if (!fs::exists(reference())) {
        fmt::print(stderr, "the benchmarks need the reference data at {}\n", reference().string());
        return 2;
    }
    for (const auto& group : groups()) {
        if (wanted.empty() || std::ranges::find(wanted, group.first) != wanted.end()) {
            group.second();
        }
    }
    if (misses > 0) fmt::print(stderr, "targets missed: {}\n", misses);
    return misses > 0 ? 1 : 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
