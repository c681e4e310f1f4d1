#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "benchmark.hpp"
#include "support/program.hpp"
#include "support/statements.hpp"

namespace tutti::testing {
namespace {

double cpu_seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

struct Timed {
    double cpu_seconds;
    Finished run;
};

/// The run with the median CPU time.
Timed timed(const Arguments& command, std::size_t repeats) {
    std::vector<Timed> runs;
    while (runs.size() < repeats) {
        const double before = cpu_seconds_of_children();
        auto run = run_tutti(command + Arguments{"--json"});
        run.json();
        runs.push_back({cpu_seconds_of_children() - before, std::move(run)});
    }
    std::ranges::sort(runs, {}, &Timed::cpu_seconds);
    return runs[repeats / 2];
}

void benchmark_assembly() {
    const Scratch scratch;
    const auto data = reference("assembly");
    const Arguments output{"-o", scratch / "out"};
    report("resources: bundle of the reference files",
           timed({"resources", data, "-o", scratch / "bundle"}, 1).run.seconds, "s");

    const Arguments database{"assemble", data / "statements/indra_db.jsonl.gz"};
    const auto plain = timed(
        database + output + Arguments{"--plain", "--belief", "indra", "--resources", data}, 7);
    report("assemble --plain: 47,793 statements, CPU (INDRA: 35 s)", plain.cpu_seconds, "s", 1.2);
    report("  elapsed", plain.run.seconds, "s");
    report("  peak memory (INDRA: 640 MB)", plain.run.peak_megabytes, "MB");
    const Arguments bundle{"--resources", scratch / "bundle"};
    report("assemble: the same with all steps and a bundle, CPU",
           timed(database + output + bundle, 7).cpu_seconds, "s", 1.2);
    report("assemble: 70 statements with a bundle",
           timed(Arguments{"assemble", data / "statements/corner_cases.jsonl"} + output + bundle, 7)
               .run.seconds,
           "s", 0.1);

    report(
        "belief fit: four laws for five readers, with MCMC",
        timed(Arguments{"belief", "fit", data / "curation/paper_table2.tsv", "-o", scratch / "fit"},
              1)
            .run.seconds,
        "s");
    report("belief train: logistic, with 100 folds",
           timed(Arguments{"belief", "train", data / "curation/curated_statements.tsv", "-o",
                           scratch / "train"},
                 1)
               .run.seconds,
           "s");
}

/// Needs 25 GB in the temporary folder.
void benchmark_scale() {
    for (const std::size_t statements : {670'000, 6'700'000}) {
        const Scratch scratch;
        generate_corpus(scratch / "in", statements);
        sync();  // so that the disk is not still busy with the input
        const auto [cpu_seconds, run] =
            timed({"assemble", scratch / "in/statements.jsonl", "--resources",
                   scratch / "in/resources", "-o", scratch / "out"},
                  1);
        const auto json = run.json();
        report(fmt::format("assemble: {} generated, {} MB, {} unique, {} refinements", statements,
                           fs::file_size(scratch / "in/statements.jsonl") / 1'000'000,
                           json["unique"].dump(), json["refinements"].dump()),
               run.seconds, "s", 120);
        report("  CPU", cpu_seconds, "s");
        report("  peak memory", run.peak_megabytes, "MB", 6000);
    }
}

const BenchmarkGroup assembly_group("assembly", benchmark_assembly);
const BenchmarkGroup scale_group("assembly-scale", benchmark_scale);

}  // namespace
}  // namespace tutti::testing
