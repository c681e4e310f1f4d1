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

}  // namespace

BenchmarkGroup::BenchmarkGroup(const char* name, void (*run)()) {
    groups().emplace(name, run);
}

void report(const std::string& what, double figure, const std::string& unit, double at_most) {
    const auto target =
        at_most == 0 ? ""
                     : fmt::format("{} {:.4g}", figure <= at_most ? "within" : "MISSES", at_most);
    fmt::print("{:<72} {:>10.4g} {:<4} {}\n", what, figure, unit, target);
    std::fflush(stdout);
}

}  // namespace tutti::testing

/// Runs the groups named as arguments, or all.
int main(int argc, char** argv) try {
    using namespace tutti::testing;
    if (!fs::exists(reference())) {
        fmt::print("skipped: the benchmarks need the reference data at {}\n", reference().string());
        return 0;
    }
    const auto wanted = std::span(argv, argc).subspan(1);
    for (const auto& group : groups()) {
        if (wanted.empty() || std::ranges::find(wanted, group.first) != wanted.end()) {
            group.second();
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
