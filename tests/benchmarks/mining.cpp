#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "benchmarks/benchmark.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

/// The best of five runs, or one if it is long.
Finished mine(const Arguments& arguments) {
    const Scratch scratch;
    const auto once = [&] {
        auto run = run_tutti(Arguments{"mine", "--threads", "1", "--json", "-o", scratch / "out"} +
                             arguments);
        run.json();
        return run;
    };
    auto best = once();
    for (int i = 1; i < 5 && best.seconds < 0.7; ++i) {
        best = std::ranges::min(best, once(), {}, &Finished::seconds);
    }
    return best;
}

/// Half of gBolt's stored time on the molecules; our own targets where it runs out of memory.
double target_for(const Record& row) {
    const auto& support = row.at("min_support");
    if (row.at("input") == "graphs/r29.dot.xz") {
        return std::map<std::string, double>{{"350", 0.1}, {"200", 1.5}, {"175", 15}}[support];
    }
    for (const auto& peer : records(reference("patterns/peers.tsv"))) {
        if (peer.at("input") == row.at("input") && peer.at("min_support") == support &&
            peer.at("program") == "gBolt" && peer.at("result") == "ok") {
            return std::stod(peer.at("cpu_s")) / 2;
        }
    }
    return 0;
}

void benchmark_mining() {
    for (const auto& row : records(reference("patterns/expected/pattern_counts.tsv"))) {
        const auto target = target_for(row);
        if (target == 0) continue;
        const auto what = fmt::format("{} at {}", row.at("input"), row.at("min_support"));
        const auto run = mine(
            {reference("patterns/" + row.at("input")), "--min-support", row.at("min_support")});
        if (run.json()["patterns"].dump() != row.at("patterns") ||
            run.json()["support_sum"].dump() != row.at("sum_of_supports")) {
            throw std::runtime_error(what + " gave other patterns than the peers");
        }
        report(what, run.seconds, "s", target);
        report("  peak memory", run.peak_megabytes, "MB", what.starts_with("graphs") ? 200 : 0);
    }

    const auto models = reference("patterns/biomodels_r29.tar.xz");
    const Arguments reading{"--min-support", "100%", "--max-edges", "0"};
    const double unpacking = run_command({"xz", "--test", models}).seconds;
    report("reading 575 models, beyond unpacking",
           mine(Arguments{models} + reading).seconds - unpacking, "s", 3);
    for (const auto& [input, support] :
         {std::pair{models, 350}, {reference("patterns/graphs/r29.dot.xz"), 200}}) {
        const double once = mine({input, "--min-support", std::to_string(support)}).seconds;
        report(fmt::format("{} at {}", input.filename().string(), support), once, "s");
        report("  ten times the collection, as a multiple of that",
               mine(Arguments(10, input) + Arguments{"--min-support", std::to_string(10 * support)})
                       .seconds /
                   once,
               "", 12);
    }
}

const BenchmarkGroup mining_group("mining", benchmark_mining);

}  // namespace
}  // namespace tutti::testing
