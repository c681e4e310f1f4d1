// The whole pipeline on real text: can reading give back edges that a published model has lost?

#include <fmt/core.h>

#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "base/core/text.hpp"
#include "benchmarks/benchmark.hpp"
#include "knowledge/io/event_file.hpp"
#include "support/program.hpp"
#include "support/puzzle.hpp"

namespace tutti::testing {
namespace {

/// A text for each paper that the event lists quote, which holds the sentences and nothing else.
void write_evidence_sentences(const fs::path& folder) {
    std::map<std::string, std::set<std::string>> by_paper;
    for (const auto& path : list_files(reference("literature/readings"))) {
        for (const auto& event : read_events(file_at(path)).events) {
            const bool known =
                event.papers.size() == 1 && std::ranges::all_of(event.papers[0], is_name_character);
            by_paper[known ? event.papers[0] : "unattributed"].insert(event.sentences.begin(),
                                                                      event.sentences.end());
        }
    }
    fs::create_directories(folder);
    for (const auto& [paper, sentences] : by_paper) {
        if (!sentences.empty()) {
            std::ofstream(folder / (paper + ".txt"))
                << joined({sentences.begin(), sentences.end()}, "\n\n");
        }
    }
}

std::size_t deleted_among(const Puzzle& puzzle, const fs::path& edges) {
    return std::ranges::count_if(records(edges), [&](Record row) {
        return puzzle.deleted.contains(
            fmt::format("{},{},{}", row["regulator"], row["target"], row["sign"]));
    });
}

void repair(const fs::path& folder, std::uint32_t seed) {
    const auto puzzle = make_puzzle(
        model_at(reference("logical-models/boolean/070_mapk_cancer_cell_fate.bnet")), seed);
    const auto own = folder / std::to_string(seed);
    fs::create_directories(own);
    std::ofstream(own / "model.bnet") << puzzle.model;
    std::ofstream(own / "properties.tsv") << puzzle.properties;
    std::ofstream(own / "kept.tsv") << puzzle.kept_properties;
    std::ofstream(own / "deleted.txt")
        << joined({puzzle.deleted.begin(), puzzle.deleted.end()}, "\n");
    std::ofstream(own / "pipeline.toml") << fmt::format(
        "model = 'model.bnet'\nproperties = 'properties.tsv'\nresources = ['{0}/assembly', "
        "'{0}/reading']\noutput = 'out'\n"
        "[read]\ninput = ['{0}/reading/papers/nxml.tar.gz', "
        "'{0}/reading/papers/nxml_awkward.tar.gz', "
        "'{0}/reading/papers/pubmed_abstracts.xml.gz', '../sentences']\n[assemble]\n[extend]\nruns "
        "= 1000\n",
        reference().string());

    const auto run = run_tutti({"run", own / "pipeline.toml", "--json"});
    const auto answer = run.json();
    const auto kept_error = [&](const std::string& model) -> double {
        return run_tutti({"check", "--model", model, "--properties", own / "kept.tsv", "--runs",
                          "1000", "--seed", "2", "--json"})
            .json()["average_error"];
    };
    const auto& best = answer["extend"]["best"];
    fmt::print(
        "seed {}: {} documents, {} sentences, {} events, {} statements; {} edges deleted, {} of "
        "them read, {} chosen, among {} added; "
        "error {:.3f} to {:.3f}, on kept properties {:.3f} to {:.3f}; {:.1f} s, {:.0f} MB\n",
        seed, answer["read"]["documents"].dump(), answer["read"]["sentences"].dump(),
        answer["read"]["events"].dump(), answer["assemble"]["unique"].dump(), puzzle.deleted.size(),
        deleted_among(puzzle, own / "out/extend/matched_events.tsv"),
        deleted_among(puzzle, own / "out/extend/added_edges.tsv"), best["added"].size(),
        answer["extend"]["baseline"]["average_error"].get<double>(),
        best["average_error"].get<double>(), kept_error(own / "model.bnet"),
        kept_error(best["model"]), run.seconds, run.peak_megabytes);
    std::fflush(stdout);
}

/// The files stay, so that their reports can be read.
void benchmark_papers() {
    const auto folder = source_file("out/papers");
    fs::remove_all(folder);
    write_evidence_sentences(folder / "sentences");
    for (std::uint32_t seed = 1; seed <= 5; ++seed) repair(folder, seed);
}

const BenchmarkGroup papers_group("papers", benchmark_papers);

}  // namespace
}  // namespace tutti::testing
