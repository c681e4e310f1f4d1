#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "benchmarks/benchmark.hpp"
#include "bltl/io/property_file.hpp"
#include "engine/lane_kernel.hpp"
#include "engine/scalar_kernel.hpp"
#include "features/extend/method/event_graph.hpp"
#include "knowledge/io/event_file.hpp"
#include "support/files.hpp"
#include "support/plain.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

struct Case {
    std::string study;
    std::string events;
    std::uint32_t scenario;
    Row steps;
    double lane_target;    ///< nanoseconds
    double scalar_target;  ///< microseconds
};

/// The scenario's own properties, one more that sets the length, and every element simulated.
Experiment experiment_of(const Case& benchmark, const Model& model) {
    Experiment experiment{{1, {benchmark.scenario}}, {}, Scope::whole_model};
    const auto file = file_at(reference("extension") / benchmark.study / "properties.tsv");
    for (const auto& property : read_properties(file, model)) {
        if (property.condition.scenario == benchmark.scenario) {
            experiment.formulas.push_back(property.formula);
        }
    }
    experiment.formulas.push_back(
        property_from(fmt::format("G[{}]true", benchmark.steps), model).formula);
    return experiment;
}

/// A full batch of different candidates, each with one or two of the study's events into the
/// baseline, as in an early round of the search.
std::vector<Variant> full_batch(const EventGraph& graph) {
    std::vector<Edge> edges;
    for (const auto& link : graph.links) {
        if (link.standing == Standing::novel && !graph.family.is_new(link.edge.target)) {
            edges.push_back(link.edge);
        }
    }
    std::map<std::size_t, std::vector<Variant>> by_slots;
    for (std::size_t gap = 0; gap < edges.size(); ++gap) {
        for (std::size_t i = 0; i + gap < edges.size(); ++i) {
            const auto member =
                gap == 0 ? Extension{edges[i]} : Extension{edges[i], edges[i + gap]};
            auto& batch = by_slots[newly_updatable(graph.family, member).size()];
            batch.push_back({member});
            if (batch.size() == lane_count) return batch;
        }
    }
    throw std::runtime_error("too few events for a full batch");
}

void benchmark_boolnet(const Case& benchmark, const std::string& what) {
    const Scratch scratch;
    const auto model = reference("extension") / benchmark.study / "baseline.xlsx";
    if (run_tutti({"convert", model, scratch / "model.bnet"}).status != 0) return;  // not Boolean
    const auto run = run_command({"Rscript", source_file("tests/benchmarks/boolnet.R"),
                                  scratch / "model.bnet", std::to_string(benchmark.steps)});
    if (run.status != 0) return fmt::print("{}: skipped; install r-cran-boolnet\n", what);
    report(what, 1e6 * std::stod(run.out), "us");
}

void benchmark_case(const Case& benchmark) {
    const auto folder = reference("extension") / benchmark.study;
    const auto model = model_at(folder / "baseline.xlsx");
    const int levels = commonest_levels(model);
    const auto graph = match_events(model, read_events(file_at(folder / benchmark.events)).events,
                                    {levels, 0, static_cast<Level>(levels - 1)});
    const auto experiment = experiment_of(benchmark, model);
    const auto row = [&](const std::string& what) {
        return fmt::format("{}, {} steps: {}", benchmark.study, benchmark.steps, what);
    };

    const auto batch = full_batch(graph);
    LaneKernel lanes(graph.family, batch, experiment);
    report(row(fmt::format("lane kernel ({}) and monitor, per candidate", LaneKernel::target())),
           1e9 * seconds_per_call([&](auto run) { lanes.run(run); }) / lane_count, "ns",
           benchmark.lane_target);
    report(row("compiling that batch"),
           1e6 * seconds_per_call([&](auto) { LaneKernel(graph.family, batch, experiment); }),
           "us");

    const auto baseline = extend_model(graph.family, {});
    ScalarKernel scalar(baseline, experiment);
    report(row("scalar kernel and monitor"),
           1e6 * seconds_per_call([&](auto run) { scalar.run(run); }), "us",
           benchmark.scalar_target);
    report(row("plain step-by-step loop"),
           1e6 * seconds_per_call([&](std::uint64_t run) {
               simulate_plainly(baseline, experiment.protocol, run, benchmark.steps);
           }),
           "us");
    benchmark_boolnet(benchmark, row("BoolNet's random walk"));
}

void benchmark_kernels() {
    benchmark_case({"tcell", "events.csv", 2, 1555, 150, 5});
    benchmark_case({"tlgl", "events_3.csv", 0, 1555, 150, 5});
    benchmark_case({"pcc", "events.csv", 2, 9555, 0, 60});
}

const BenchmarkGroup kernels_group("kernels", benchmark_kernels);

}  // namespace
}  // namespace tutti::testing
