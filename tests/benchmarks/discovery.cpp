#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "benchmarks/benchmark.hpp"
#include "support/cancer_data.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

void time_command(const std::string& what, const Arguments& command, double seconds = 0,
                  double megabytes = 0) {
    const Scratch scratch;
    const auto run = run_tutti(command + Arguments{"--json", "-o", scratch / "out"});
    run.json();
    report(what, run.seconds, "s", seconds);
    if (megabytes > 0) report("  peak memory", run.peak_megabytes, "MB", megabytes);
}

void benchmark_mutex() {
    const auto command = [](const std::string& matrix, const std::string& network) {
        return Arguments{"mutex",
                         "--threads",
                         "1",
                         "--alterations",
                         reference("mutex/" + matrix + ".tsv.gz"),
                         "--network",
                         reference("mutex/" + network + ".sif.gz")};
    };
    time_command("glioblastoma, 1,000 permutations, one core (the original: 41 s)",
                 command("tcga_gbm", "network_pc_spike") + Arguments{"--permutations", "1000"},
                 0.8);
    time_command("breast cancer, 10,000 permutations and 100 random runs, one core",
                 command("tcga_brca", "network_pc_spike") + Arguments{"--random-runs", "100"});
    time_command("830 simulated genes by 958 samples, 10,000 permutations, one core",
                 command("sim_large", "sim_network"));
}

void benchmark_false_discoveries() {
    for (const double nominal : {0.05, 0.1, 0.2}) {
        const auto measured = measure_false_discoveries(nominal, 400, 1000, QValues::cautious);
        report(fmt::format("false discovery rate in 400 planted cohorts, at {}", nominal),
               measured.rate, "", nominal);

        report("  share of planted genes found", measured.power, "");
    }
    report("the same at 0.05 with the published q-values",
           measure_false_discoveries(0.05, 400, 1000, QValues::published).rate, "");
}

/// Bindings between genes that `generated_screen` names.
std::string random_sif(std::mt19937& random, std::size_t genes, std::size_t edges) {
    std::string text;
    for (std::size_t i = 0; i < edges; ++i) {
        const auto first = random() % genes;
        text += fmt::format("G{}\tinteracts-with\tG{}\n", first, random() % genes);
    }
    return text;
}

void benchmark_codependency() {
    constexpr std::size_t genes = 17'000;
    const Scratch scratch;
    std::mt19937 random(1);
    const auto crispr =
        scratch.write("crispr.csv", screen_text(generated_screen(random, genes, 1000, 0.02)));
    const auto rnai =
        scratch.write("rnai.csv", screen_text(generated_screen(random, genes, 700, 0.2)));
    const auto network = scratch.write("network.sif", random_sif(random, genes, 270'000));
    time_command(
        "co-dependency of 17,000 genes in 1,000 and 700 lines, two cores",
        {"codependency", "--threads", "2", "--screens", crispr, rnai, "--statements", network}, 60,
        4000);
    time_command("yield of 270,000 bindings against a million",
                 {"yield", "--statements", network, "--sources", "any", "--known",
                  scratch.write("known.sif", random_sif(random, genes, 1'000'000))});
}

const BenchmarkGroup mutex_group("mutex", benchmark_mutex);
const BenchmarkGroup false_discovery_group("mutex-fdr", benchmark_false_discoveries);
const BenchmarkGroup codependency_group("codependency", benchmark_codependency);

}  // namespace
}  // namespace tutti::testing
