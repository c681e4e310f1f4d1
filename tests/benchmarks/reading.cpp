#include "support/reading.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "benchmarks/benchmark.hpp"

namespace tutti::testing {
namespace {

std::string with_own_ids(std::string paper, int number) {
    const auto first = paper.find("<article-id");
    const auto last = paper.rfind("</article-id>", paper.find("</article-meta>"));
    return paper.replace(first, last - first,
                         R"(<article-id pub-id-type="pmid">)" + std::to_string(number));
}

/// The reference papers, so many times over. Each copy has its own ids, or it would count once.
fs::path write_copies(const Scratch& scratch, int copies) {
    const auto folder = std::to_string(copies);
    fs::create_directory(scratch / folder);
    int number = 0;
    for (const auto& paper : unpack(file_at(reference("reading/papers/nxml.tar.gz")))) {
        for (int copy = 0; copy < copies; ++copy) {
            ++number;
            scratch.write(folder + '/' + std::to_string(number) + ".nxml",
                          with_own_ids(paper.bytes, number));
        }
    }
    return scratch / folder;
}

Finished read_all(const fs::path& papers, const Arguments& more) {
    const Scratch scratch;
    return run_tutti(Arguments{"read", papers, "-o", scratch / "out", "--json"} +
                     reading_resources() + more);
}

double seconds_for(const Arguments& command) {
    const auto run = run_tutti(command);
    if (run.status != 0) throw std::runtime_error(run.err);
    return run.seconds;
}

double milliseconds_per_paper(const Finished& run) {
    const auto json = run.json();
    if (json["left_out"].value("duplicate", 0) > 0) {
        throw std::runtime_error("copies were left out");
    }
    return 1e3 * run.seconds / json["documents"].get<double>();
}

void benchmark_reading() {
    const Scratch scratch;
    const Arguments one_thread{"--threads", "1"};
    const Arguments small{"read", example("reading/egfr.txt"), "-o", scratch / "out"};
    run_tutti(small);  // brings the weights into the file cache
    report("a short text without lexicons", seconds_for(small), "s", 0.1);
    report("  with all lexicons", seconds_for(small + reading_resources()), "s", 1);

    // Reach's paper gives 4,500 ms; it does not run here.
    const auto hundred = read_all(write_copies(scratch, 4), one_thread);
    report("a full paper, of 100 on one core, with start-up", milliseconds_per_paper(hundred), "ms",
           40);
    report("  memory", hundred.peak_megabytes, "MB", 1000);
    const auto many = write_copies(scratch, 40);
    const auto thousand = read_all(many, one_thread);
    report("a full paper, of 1,000 on one core", milliseconds_per_paper(thousand), "ms", 40);
    report("  memory", thousand.peak_megabytes, "MB", 1000);
    const Arguments cached{"--cache", scratch / "cache"};
    report("  on two threads, filling a cache",
           milliseconds_per_paper(read_all(many, cached + Arguments{"--threads", "2"})), "ms");
    report("  on one, from that cache", milliseconds_per_paper(read_all(many, cached + one_thread)),
           "ms");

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
