// Every command, reader and writer as a whole process: on a small, a usual and a tenfold input.

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "benchmarks/benchmark.hpp"
#include "benchmarks/workloads.hpp"
#include "support/browser.hpp"

namespace tutti::testing {

std::string lines_for(std::size_t count, const std::function<std::string(std::size_t)>& line) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += line(i) + '\n';
    return text;
}

std::string made_by(const Scratch& scratch, const Arguments& command, const std::string& file) {
    const auto folder = scratch / ("made-by-" + command.front());
    run_tutti(command + Arguments{"-o", folder, "--json"}).json();
    return folder / file;
}

namespace {

constexpr double most_seconds_when_small = 0.1;
constexpr double most_growth = 13;

/// The faster of two runs, or one if it is long.
Finished timed(const Workload& workload, std::size_t size) {
    const Scratch scratch;
    const auto command = workload.prepare(scratch, size) + Arguments{"--json", "-o"};
    // A child of this process would count its memory as its own.
    auto best = run_command(Arguments{"time", "-f", "%M", "-o", scratch / "peak", program_path()} +
                            command + Arguments{scratch / "first"});
    best.json();
    best.peak_megabytes = std::stod(file_at(scratch / "peak").bytes) / 1024;
    if (best.seconds < 0.5) {
        const auto second = run_tutti(command + Arguments{scratch / "second"});
        second.json();
        best.seconds = std::min(best.seconds, second.seconds);
    }
    return best;
}

void benchmark_surface() {
    auto workloads = model_workloads();
    append(workloads, knowledge_workloads());
    if (const char* only = std::getenv("ONLY")) {
        std::erase_if(workloads, [&](const Workload& workload) {
            return workload.name.find(only) == std::string::npos;
        });
        if (workloads.empty()) {
            throw std::runtime_error(fmt::format("no job's name holds '{}'", only));
        }
    }
    fmt::print(
        "| Job | Usual size | Small, s | Usual, s | MB | Tenfold, s | MB "
        "|\n|---|---|---|---|---|---|---|\n");
    for (const auto& workload : workloads) {
        const auto small = timed(workload, workload.small);
        const auto usual = timed(workload, workload.usual);
        const auto tenfold = timed(workload, 10 * workload.usual);
        const bool grows_too_fast =
            !is_within(tenfold.seconds, most_growth * usual.seconds) ||
            !is_within(tenfold.peak_megabytes, most_growth * usual.peak_megabytes);
        fmt::print("| {} | {} {} | {:.2f} | {:.2f} | {:.0f} | {:.2f} | {:.0f} |{}{}\n",
                   workload.name, with_commas(workload.usual), workload.unit, small.seconds,
                   usual.seconds, usual.peak_megabytes, tenfold.seconds, tenfold.peak_megabytes,
                   is_within(small.seconds, most_seconds_when_small)
                       ? ""
                       : " MISSES the small job's 0.1 s",
                   grows_too_fast ? " MISSES linear growth" : "");
        std::fflush(stdout);
    }
}

void benchmark_reports() {
    Browser browser;
    const auto measure = [&](const std::string& what, const Scratch& scratch,
                             const Arguments& command) {
        const auto page = made_by(scratch, command, "report.html");
        report(what + ", size of the report", static_cast<double>(fs::file_size(page)) / 1e6, "MB",
               10);
        report(what + ", opening it in Chromium", browser.open(page), "s", 2);
    };
    const Scratch scratch;
    const auto network =
        scratch.write("network.sif", lines_for(100'000, [](std::size_t i) {
                          return fmt::format("GENE{}\tcontrols-phosphorylation-of\tGENE{}",
                                             i % 1000, 1000 + i / 1000);
                      }));
    measure("100,000 statements", scratch, {"assemble", network, "--plain"});
    measure("16,030 patterns", scratch,
            {"mine", reference("patterns/graphs/r29.dot.xz"), "--min-support", "175"});
}

const BenchmarkGroup surface_group("surface", benchmark_surface);
const BenchmarkGroup reports_group("reports", benchmark_reports);

}  // namespace
}  // namespace tutti::testing
