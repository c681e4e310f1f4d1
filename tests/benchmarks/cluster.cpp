#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <queue>

#include "benchmarks/benchmark.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

double seconds_for(const Arguments& command) {
    const auto run = run_command(command + Arguments{"--json"});
    run.json();
    return run.seconds;
}

/// Deals points of these costs, in turn, to whichever core falls idle, until they add up to `work`.
double projected_efficiency(const std::vector<double>& costs, double work, int cores,
                            double service, double serial) {
    std::priority_queue idle_at(std::greater{}, std::vector<double>(cores));
    double dealt = 0;
    double root_free_at = 0;
    double end = 0;
    std::size_t points = 0;
    for (; dealt < work; dealt += costs[points++ % costs.size()]) {
        root_free_at = std::max(root_free_at, idle_at.top()) + service;
        const double finished = root_free_at + costs[points % costs.size()];
        idle_at.pop();
        idle_at.push(finished);
        end = std::max(end, finished);
    }
    report("projection: points in a scan of 100 core-hours", static_cast<double>(points), "");
    report("projection: rank 0's serial time", serial * static_cast<double>(points), "s");
    return dealt / (cores * (end + serial * static_cast<double>(points)));
}

void benchmark_cluster() {
    const Scratch scratch;
    const auto search = Arguments{program_path()} + extend_case("pcc", "events", scratch / "out");
    const Arguments one_thread{"--threads", "1"};
    const double alone = seconds_for(search + one_thread);
    report("PCC search, one core", alone, "s");
    report("  on two threads, as a share of that",
           seconds_for(search + Arguments{"--threads", "2"}) / alone, "", 1 / 1.8);
    report("  on two ranks, as a share of that",
           seconds_for(on_ranks(2, "core") + search + one_thread) / alone, "", 1 / 1.8);
    const double accordion = seconds_for(search + one_thread + Arguments{"--method", "accordion"});
    report("PCC by accordion, one core", accordion, "s");

    // Merging finished points takes the same messages as computing them, and the same final table.
    constexpr int points = 2000;
    const auto scan = scratch.write(
        "scan.toml",
        fmt::format(
            "command = 'extend'\nmethod = 'clarinet'\nruns = 1\nmodel = '{}'\nevents = '{}'\n"
            "properties = '{}'\noutput = 'scan'\n[scan]\nseed = {{ from = 1, to = {} }}\n",
            example("egfr/model.csv").string(), example("egfr/events.csv").string(),
            example("egfr/properties.tsv").string(), points));
    const Arguments run{program_path(), "run", scan};
    seconds_for(run);
    const double service =
        seconds_for(on_ranks(2) + run + one_thread + Arguments{"--merge", "1"}) / points;
    report("upper bound on rank 0's time for each point", 1e3 * service, "ms");
    report("size of a point's row",
           static_cast<double>(fs::file_size(scratch / "scan/scan.tsv")) / points, "B");
    report("projection: share of 1,024 cores lost",
           1 - projected_efficiency({alone, accordion}, 100 * 3600, 1024, service, service), "",
           0.2);
}

const BenchmarkGroup cluster_group("cluster", benchmark_cluster);

}  // namespace
}  // namespace tutti::testing
