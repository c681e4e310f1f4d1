#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "benchmarks/benchmark.hpp"
#include "features/extend/method/settings.hpp"
#include "support/program.hpp"
#include "support/puzzle.hpp"

namespace tutti::testing {
namespace {

struct Outcome {
    double kept_error = 0;
    double added = 0;
    double recovered = 0;
    double seconds = 0;
};

/// The 20 smallest Boolean models, by size; even places are for tuning and odd ones for reporting.
std::vector<fs::path> models_of_half(std::size_t half) {
    std::multimap<int, fs::path> by_size;
    for (auto& row : records(reference("logical-models/models.tsv"))) {
        const auto path = reference("logical-models/" + row["model"] + ".bnet");
        if (row["model"].starts_with("boolean/") && fs::exists(path)) {
            by_size.emplace(std::stoi(row["nodes"]), path);
        }
    }
    std::vector<fs::path> paths;
    std::size_t place = 0;
    for (const auto& [size, path] : by_size) {
        if (place < 20 && place++ % 2 == half) paths.push_back(path);
    }
    return paths;
}

/// By method, and under "" the damaged model itself.
std::map<std::string_view, Outcome> solve(const Puzzle& puzzle) {
    const Scratch scratch;
    const auto model = scratch.write("model.bnet", puzzle.model);
    const auto kept = scratch.write("kept.tsv", puzzle.kept_properties);
    const auto kept_error = [&](const std::string& path) -> double {
        return run_tutti({"check", "--model", path, "--properties", kept, "--runs", "1000",
                          "--seed", "2", "--json"})
            .json()["average_error"];
    };
    const Arguments extend{"extend",
                           "--model",
                           model,
                           "--events",
                           scratch.write("events.csv", puzzle.events),
                           "--properties",
                           scratch.write("properties.tsv", puzzle.properties),
                           "--runs",
                           "1000",
                           "-o",
                           scratch / "out",
                           "--json"};

    std::map<std::string_view, Outcome> outcomes{{"", {kept_error(model)}}};
    std::string search_effort;
    for (const auto method : method_names) {
        const auto run = run_tutti(
            extend + Arguments{"--method", std::string(method)} +
            (method == "genetic" ? Arguments{"--max-trajectories", search_effort} : Arguments{}));
        const auto answer = run.json();
        if (method == "search") search_effort = answer["selecting_trajectories"].dump();
        auto& outcome = outcomes[method] = {kept_error(answer["best"]["model"]), 0, 0, run.seconds};
        for (const auto& edge : answer["best"]["added"]) {
            const std::array<std::string, 3> parts{edge["regulator"], edge["target"], edge["sign"]};
            ++outcome.added;
            if (puzzle.deleted.contains(fmt::format("{},{},{}", parts[0], parts[1], parts[2]))) {
                ++outcome.recovered;
            }
        }
    }
    return outcomes;
}

void benchmark_half(std::size_t half) {
    const auto paths = models_of_half(half);
    const auto count = static_cast<double>(paths.size());
    std::map<std::string_view, Outcome> totals;
    double deleted = 0;
    std::uint32_t seed = half;
    for (const auto& path : paths) {
        const auto puzzle = make_puzzle(model_at(path), seed += 2);
        deleted += static_cast<double>(puzzle.deleted.size());
        fmt::print("{:<44.44} {:>2} deleted; kept error", path.stem().string(),
                   puzzle.deleted.size());
        for (const auto& [method, outcome] : solve(puzzle)) {
            auto& total = totals[method];
            total = {total.kept_error + outcome.kept_error / count, total.added + outcome.added,
                     total.recovered + outcome.recovered, total.seconds + outcome.seconds / count};
            fmt::print(" {} {:.3f}", method, outcome.kept_error);
        }
        fmt::print("\n");
    }
    report("recovery, damaged models: mean kept error", totals[""].kept_error, "");
    const double target =
        std::min({totals["accordion"].kept_error / 2, totals["clarinet"].kept_error / 2,
                  totals["genetic"].kept_error});
    for (const auto method : method_names) {
        const auto& total = totals[method];
        report(fmt::format("recovery, {}: mean kept error", method), total.kept_error, "",
               method == "search" ? target : 0);
        report(fmt::format("recovery, {}: edge precision", method), total.recovered / total.added,
               "");
        report(fmt::format("recovery, {}: edge recall", method), total.recovered / deleted, "");
        report(fmt::format("recovery, {}: mean time", method), total.seconds, "s");
    }
}

void benchmark_recovery_tuning() {
    benchmark_half(0);
}

void benchmark_recovery() {
    benchmark_half(1);
}

const BenchmarkGroup recovery_tuning_group("recovery-tuning", benchmark_recovery_tuning);
const BenchmarkGroup recovery_group("recovery", benchmark_recovery);

}  // namespace
}  // namespace tutti::testing
