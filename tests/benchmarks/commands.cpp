#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "benchmarks/benchmark.hpp"
#include "features/extend/method/settings.hpp"
#include "support/program.hpp"
#include "support/puzzle.hpp"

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
                             "--order", "2", "--threads", "1", "-o", scratch / "screen"} +
                       model_of("tlgl"),
                   3);
    report_command("the same on the complete T-LGL model",
                   {"screen", "--model", reference("extension/tlgl/golden_reconstructed.xlsx"),
                    "--properties", reference("extension/tlgl/properties.tsv"), "--order", "2",
                    "--threads", "1", "-o", scratch / "screen"},
                   3);
}

void benchmark_extension() {
    const Scratch scratch;
    for (const auto& [study, events, swap, error, seconds] :
         {std::tuple{"tcell", "events", false, 0.030, 0.0},
          {"tlgl", "events_1", false, 0.158, 5.0},
          {"tlgl", "events_2", false, 0.158, 5.0},
          {"tlgl", "events_3", false, 0.106, 5.0},
          {"pcc", "events", false, 0.225, 60.0},
          {"pcc", "events", true, 0.10, 60.0}}) {
        const auto command = extend_case(study, events, scratch / "out") +
                             (swap ? Arguments{"--swap-events"} : Arguments{});
        std::map<std::size_t, double> front;
        for (const auto method : method_names) {
            const auto what =
                fmt::format("{} {}{}, {}", study, events, swap ? " swapped" : "", method);
            const auto run = timed(command + Arguments{"--method", std::string(method)});
            const auto answer = run.json();
            const auto edges = answer["best"]["added"].size();
            const double reached = answer["best"]["average_error"];
            report(fmt::format("{}: error with {} edges", what, edges), reached, "",
                   method == "search" ? error : 0);
            if (method == "search") {
                for (const auto& point : answer["front"]) {
                    front[point["added"].size()] = point["average_error"];
                }
            } else {
                // Two estimates of one error differ by up to about 0.001.
                report(what + ": the search's, with no more edges",
                       std::prev(front.upper_bound(edges))->second, "", reached + 0.001);
            }
            report(what + ": time", run.seconds, "s", seconds);
            report(what + ": peak memory", run.peak_megabytes, "MB", seconds == 5 ? 200 : 0);
        }
    }

    const auto folder = reference("literature");
    for (const auto& [model, events, seconds] :
         {std::tuple{"clarinet/tcell_baseline.xlsx", "clarinet/tcell_events.csv", 0.2},
          {"clarinet/tlgl_baseline.xlsx", "clarinet/tlgl2_events.csv", 0.2},
          {"clarinet/tlgl_baseline.xlsx", "clarinet/tlgl3_events.csv", 0.2},
          {"clarinet/pcc_baseline.xlsx", "clarinet/pcc_events.csv", 0.2},
          {"models/melanoma_skmel133.xlsx", "readings/melanoma_reach_6039.xlsx", 2.0}}) {
        report(fmt::format("clarinet without properties, {}", events),
               timed({"extend", "--method", "clarinet", "--model", folder / model, "--events",
                      folder / events, "-o", scratch / "out"})
                   .seconds,
               "s", seconds);
    }
}

void benchmark_scale() {
    const Scratch scratch;
    for (const int events : {10'000, 100'000}) {
        const auto puzzle = make_large_puzzle(300, events, 1);
        report_command(
            fmt::format("search with {} events, 300 elements, 30 properties of 5,000 steps",
                        events),
            {"extend", "--model", scratch.write("model.csv", puzzle.model), "--events",
             scratch.write("events.csv", puzzle.events), "--properties",
             scratch.write("properties.tsv", puzzle.properties), "-o", scratch / "out"},
            600, 2000);
    }
}

const BenchmarkGroup simulation_group("simulation", benchmark_simulation);
const BenchmarkGroup extension_group("extension", benchmark_extension);
const BenchmarkGroup scale_group("scale", benchmark_scale);

}  // namespace
}  // namespace tutti::testing
