#include "support/reading.hpp"

#include <nlohmann/json.hpp>

#include "benchmarks/benchmark.hpp"

namespace tutti::testing {
namespace {

/// The reference papers, so many times over.
Finished read_copies(int copies, const Arguments& more) {
    const Scratch scratch;
    auto command = Arguments{"read"} + Arguments(copies, reference("reading/papers/nxml.tar.gz"));
    auto run = run_tutti(command + reading_resources() +
                         Arguments{"-o", scratch / "out", "--json"} + more);
    run.json();
    return run;
}

double milliseconds_per_paper(const Finished& run) {
    return 1e3 * run.seconds / run.json()["documents"].get<double>();
}

void benchmark_reading() {
    if (!fs::exists(reference("reading"))) {
        return report("skipped, for lack of the reference data", 0, "");
    }
    const Scratch scratch;
    const Arguments one_thread{"--threads", "1"};
    const Arguments small{"read", example("reading/egfr.txt"), "-o", scratch / "out"};
    report("a short text without lexicons", run_tutti(small).seconds, "s", 0.1);
    report("  with all lexicons", run_tutti(small + reading_resources()).seconds, "s", 1);

    // Reach's paper gives 4,500 ms; it does not run here.
    const auto hundred = read_copies(4, one_thread);
    report("a full paper, of 100 on one core, with start-up", milliseconds_per_paper(hundred), "ms",
           40);
    report("  memory", hundred.peak_megabytes, "MB", 1000);
    const auto thousand = read_copies(40, one_thread);
    report("a full paper, of 1,000 on one core", milliseconds_per_paper(thousand), "ms", 40);
    report("  memory", thousand.peak_megabytes, "MB", 1000);
    report("  on two threads", milliseconds_per_paper(read_copies(40, {"--threads", "2"})), "ms");
    const Arguments cached{"--threads", "1", "--cache", scratch / "cache"};
    read_copies(1, cached);
    report("  from a cache", milliseconds_per_paper(read_copies(40, cached)), "ms");

    const auto sentences = score_test_sentences();
    report("test sentences: expectations missed", 100 - sentences.expectations.percent(), "%", 10);
    report("  counts missed", 100 - sentences.counts.percent(), "%");
    for (const bool by_sign : {false, true}) {
        const auto judged = score_judged_sentences(by_sign);
        report(by_sign ? "judged sentences, by sign: right ones lost"
                       : "judged sentences, by exact type: right ones lost",
               100 - judged.right_kept.percent(), "%", 25);
        report("  wrong ones repeated", judged.wrong_repeated.percent(), "%", 35);
    }
}

const BenchmarkGroup reading_group("reading", benchmark_reading);

}  // namespace
}  // namespace tutti::testing
