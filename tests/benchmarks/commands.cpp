#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "benchmarks/benchmark.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

Finished timed(const Arguments& arguments) {
    auto run = run_tutti(arguments + Arguments{"--json"});
    run.json();
    return run;
}

void report_command(const std::string& what, const Arguments& arguments, double seconds = 0,
                    double megabytes = 0) {
    const auto run = timed(arguments);
    report(what, run.seconds, "s", seconds);
    report(what + ", peak memory", run.peak_megabytes, "MB", megabytes);
}

/// Whole commands on one core, start-up and files included.
void report_rate(const std::string& what, const Arguments& arguments, int runs,
                 double microseconds = 0) {
    const auto run = timed(arguments + Arguments{"--threads", "1", "--runs", std::to_string(runs)});
    report(what + ", per run", 1e6 * run.seconds / runs, "us", microseconds);
}

Arguments model_of(const std::string& study) {
    return {"--model", reference("extension") / study / "baseline.xlsx"};
}

/// The targets are a tenth of MaBoSS's recorded times for the same model time.
void benchmark_case_rates(const Scratch& scratch) {
    for (const auto& [study, scenario, steps, formula, runs, target] :
         {std::tuple{"tcell", "2", "1555", "F[1505]G[50](IL2==1 & FOXP3==0 & AKT==1)", 1'000'000,
                     3.2},
          {"tlgl", "0", "1555", "F[1505]G[50](IFNG==1 & TCR==1 & PLCG1==0)", 1'000'000, 8.2},
          {"pcc", "2", "9555", "F[9505]G[50](APOPTOSIS==1 & PROLIFERATION==1)", 100'000, 60.0}}) {
        const auto model = model_of(study) + Arguments{"--scenario", scenario};
        report_rate(fmt::format("simulate {}, {} steps", study, steps),
                    Arguments{"simulate", "--steps", steps, "-o", scratch / "out"} + model, runs,
                    target);
        report_rate(fmt::format("check {}, {} steps", study, steps),
                    Arguments{"check", "--formula", formula} + model, runs, target);
    }
}

void benchmark_model_sizes(const Scratch& scratch) {
    for (const auto& [name, nodes] : {std::pair{"023_mammalian_cell_cycle_2006", 10},
                                      {"014_t_lgl_survival_network_2008", 61},
                                      {"001_signaling_in_macrophage_activation", 321},
                                      {"243_rheumatoid_arthritis_multi_cellula", 1076}}) {
        report_rate(
            fmt::format("simulate {} nodes from random starts, {} steps", nodes, 40 * nodes),
            {"simulate", "--model", reference(fmt::format("logical-models/boolean/{}.bnet", name)),
             "--steps", std::to_string(40 * nodes), "-o", scratch / "out"},
            20'000'000 / nodes);
    }
}

/// The wide rule is never satisfied early, and one of its regulators changes at every update.
void benchmark_rule_lengths(const Scratch& scratch) {
    for (const int regulators : {20, 200, 2000}) {
        std::string model = "Clock, !Clock\nX, Clock";
        for (int i = 1; i < regulators; ++i) model += fmt::format(" | (R{} & R{})", i, i - 1);
        report_rate(
            fmt::format("check a rule of {} regulators, 1000 steps", regulators),
            {"check", "--model", scratch.write("wide.bnet", model), "--formula", "G[1000](X==1)"},
            400'000 / regulators);
    }
}

}  // namespace

void benchmark_simulation() {
    const Scratch scratch;
    benchmark_case_rates(scratch);
    benchmark_model_sizes(scratch);
    benchmark_rule_lengths(scratch);
    for (const auto* runs : {"20000", "200000"}) {
        report_command(
            fmt::format("simulate pcc, {} runs", runs),
            Arguments{"simulate", "--scenario", "2", "--runs", runs, "-o", scratch / "out"} +
                model_of("pcc"));
    }
    report_command("screen T-LGL's 7,200 mutants, 1,000 runs, one core",
                   Arguments{"screen", "--properties", reference("extension/tlgl/properties.tsv"),
                             "--order", "2", "--threads", "1", "-o", scratch / "out"} +
                       model_of("tlgl"),
                   3);
    report_command("the same on the complete T-LGL model",
                   {"screen", "--model", reference("extension/tlgl/golden_reconstructed.xlsx"),
                    "--properties", reference("extension/tlgl/properties.tsv"), "--order", "2",
                    "--threads", "1", "-o", scratch / "out"},
                   3);
}

void benchmark_extension() {
    const Scratch scratch;
    for (const auto* method : {"search", "accordion"}) {
        for (const auto& [study, events] : {std::pair{"tcell", "events"},
                                            {"tlgl", "events_1"},
                                            {"tlgl", "events_2"},
                                            {"tlgl", "events_3"},
                                            {"pcc", "events"}}) {
            const bool bounded = study == std::string("tlgl");
            report_command(
                fmt::format("extend {} with {} by {}", study, events, method),
                extend_case(study, events, scratch / "out") + Arguments{"--method", method},
                bounded ? 5 : 0, bounded ? 200 : 0);
        }
    }
}

}  // namespace tutti::testing
