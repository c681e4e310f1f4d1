#include <fmt/core.h>

#include <set>

#include "cli/models/model_options.hpp"
#include "cli/printing.hpp"
#include "cli/reading/reading_job.hpp"
#include "cli/statement_inputs.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/interaction_list.hpp"
#include "tutti/parallel/ordered_map.hpp"
#include "tutti/results/output_folder.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr auto format_names =
    std::to_array<std::string_view>({"indra", "fries", "biorecipe", "bionlp", "conllu"});

/// About two full papers.
constexpr std::size_t bundle_bytes = std::size_t{1} << 18U;
constexpr double seconds_per_byte = 2e-7;

struct ReadArguments {
    std::vector<std::string> inputs;
    std::vector<std::string> resources;
    std::vector<std::string> rules;
    std::string model;
    std::string weights;
    std::string cache;
    ReadingSettings settings;
};

/// Deals papers out in rounds of bounded size, and collects what the results need of them.
class Sweep {
public:
    ReadingTally tally;

    Sweep(Workers& workers, const ReadingJob& job)
        : map_(workers, job),
          round_size_(std::clamp<std::size_t>(32 * workers.capacity(), 64, 1024)) {}

    void read(const std::vector<fs::path>& files) {
        for (const auto& file : files) {
            // An archive can only be read from its start, so its papers are cut out here.
            if (const auto size = fs::file_size(file); size <= bundle_bytes && !is_archive(file)) {
                add({file}, size, true);
                continue;
            }
            for_each_paper(file, map_.job().settings.papers, [&](PaperFile&& paper) {
                const auto size = paper.bytes.size();
                add(std::move(paper), size, false);
            });
        }
        finish_round();
    }

    std::vector<OutputFile> files() && {
        const auto format = map_.job().settings.format;
        if (format != ReadingFormat::indra && format != ReadingFormat::biorecipe) {
            return std::move(paper_files_);
        }
        const bool is_list = format == ReadingFormat::biorecipe;
        return {{is_list ? "interactions.csv" : "statements.jsonl",
                 [is_list, parts = std::move(parts_)](const Sink& sink) {
                     if (is_list) sink(interaction_list_header());
                     for (const auto& part : parts) {
                         for (const auto& output : ReadingJob::outputs_in(part)) {
                             for (const auto& piece : output.files) sink(piece.text);
                         }
                     }
                 }}};
    }

private:
    /// The part that was loaded last. Files are written in order, so each is loaded once.
    struct LoadedPart {
        std::string name;
        std::vector<PaperOutput> outputs;
    };

    static bool is_archive(const fs::path& file) {
        return is_one_of(format_ending(file), {".tar", ".tgz", ".zip"});
    }

    void add(PaperFile paper, std::size_t size, bool is_on_disk) {
        if (units_.empty() || unit_bytes_ >= bundle_bytes) {
            if (round_bytes_ >= round_size_ * bundle_bytes) finish_round();
            units_.emplace_back();
            unit_bytes_ = 0;
        }
        units_.back().papers.push_back(std::move(paper));
        units_.back().is_on_disk.push_back(is_on_disk ? 1 : 0);
        unit_bytes_ += size + 256;
        round_bytes_ += size + 256;
    }

    void finish_round() {
        for (auto& part : map_(units_)) {
            const auto outputs = ReadingJob::outputs_in(part);
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                tally.add(outputs[i].row, outputs[i].events);
                note_files(part, i, outputs[i]);
            }
            parts_.push_back(std::move(part));
        }
        units_.clear();
        round_bytes_ = 0;
    }

    void note_files(const std::string& part, std::size_t paper, const PaperOutput& output) {
        if (output.files.empty() || output.files[0].name.empty()) return;
        auto stem = output.row.paper;
        for (int copy = 2; !stems_.insert(stem).second; ++copy) {
            stem = fmt::format("{}-{}", output.row.paper, copy);
        }
        for (std::size_t file = 0; file < output.files.size(); ++file) {
            paper_files_.push_back(
                {stem + output.files[file].name, [=, loaded = loaded_](const Sink& sink) {
                     if (loaded->name != part) *loaded = {part, ReadingJob::outputs_in(part)};
                     sink(loaded->outputs[paper].files[file].text);
                 }});
        }
    }

    OrderedMap<ReadingJob> map_;
    std::size_t round_size_;
    std::vector<ReadingJob::Unit> units_;
    std::size_t unit_bytes_ = 0;
    std::size_t round_bytes_ = 0;
    std::vector<std::string> parts_;
    std::set<std::string> stems_;
    std::vector<OutputFile> paper_files_;
    std::shared_ptr<LoadedPart> loaded_ = std::make_shared<LoadedPart>();
};

Product read_papers(Workers& workers, ReadingJob job, const std::vector<fs::path>& papers,
                    const Provenance& provenance, const std::string& folder) {
    job.folder = fs::absolute(workers.checkpoint()->folder());
    if (!job.cache.empty()) {
        const OutputFolder writable(job.cache);
    }
    Sweep sweep(workers, job);
    workers.progress().begin("reading");
    sweep.read(papers);
    const auto tally = std::move(sweep.tally);
    if (tally.failed > 0 && tally.documents + tally.unselected == 0) {
        fs::remove_all(job.folder);
        throw InputError(tally.failures[0].fault);
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(tally.failures.size(), 10); ++i) {
        warn(tally.failures[i].fault);
    }
    if (tally.failed > 10) warn("failures.tsv lists the other papers that failed");

    auto files = std::move(sweep).files();
    const auto written = files.size() == 1 ? files[0].name : counted(files.size(), "file");
    const auto rows = mapped(ranked(tally.events_by_type), [](const auto& type) {
        return std::vector{type.first, std::to_string(type.second)};
    });
    return {
        tally.answer() + '\n' + section("The commonest events", rows) +
            fmt::format("\nWrote {}, papers.tsv and event_mentions.tsv in {}.\n", written, folder),
        print_json({{"documents", tally.documents},
                    {"failed", tally.failed},
                    {"unselected", tally.unselected},
                    {"sentences", tally.sentences},
                    {"events", tally.events},
                    {"statements", tally.statements}}),
        tally.results(provenance), std::move(files)};
}

/// In a folder, only what is named like a paper counts.
std::vector<fs::path> paper_files(Inputs& inputs, const ReadArguments& arguments) {
    std::vector<fs::path> papers;
    for (const auto& input : arguments.inputs) {
        const auto before = papers.size();
        for (const auto& file : list_files(input)) {
            if (fs::is_directory(input) && !may_hold_papers(file)) continue;
            append(papers, inputs.bulk("papers", file));
            const auto proteins = fs::path(file).replace_extension(".a1");
            if (arguments.settings.format == ReadingFormat::bionlp && fs::exists(proteins)) {
                inputs.bulk("proteins", proteins);
            }
        }
        if (papers.size() == before) {
            throw InputError({input}, "holds no paper; their files end in .nxml, .xml or .txt");
        }
    }
    return papers;
}

ReadingJob job_from(Inputs& inputs, const ReadArguments& arguments) {
    ReadingJob job{arguments.settings, arguments.resources};
    auto& settings = job.settings;
    settings.papers.as_standoff = settings.format == ReadingFormat::bionlp;
    parse_at({"--query"}, [&] { return reading::Query(settings.query); });
    if (!arguments.model.empty()) {
        settings.model_names = names_in(load_model(inputs, arguments.model)->model());
    }
    for (const auto& path : arguments.rules) {
        for (const auto& file : inputs.all("rules", path)) {
            settings.rules.push_back({file.name, decode_text(file)});
        }
    }
    if (!arguments.weights.empty()) {
        for (auto& file : inputs.all("weights", arguments.weights)) {
            if (file.name.ends_with(".weights")) {
                settings.weights.push_back({file.name, std::move(file.bytes)});
            }
        }
        if (settings.weights.empty()) {
            throw InputError({arguments.weights}, "holds no .weights file of tutti-train");
        }
    }
    load_resources(inputs, arguments.resources);
    return job;
}

/// Changes with the settings, the resources' contents, and what is built into the program.
Checkpoint::Key cache_key_of(const ReadingJob& job, const Provenance& provenance) {
    auto key = Checkpoint::key_of(to_bytes(job.settings) + provenance.program_version, {});
    for (const auto& input : provenance.inputs) {
        if (input.role == "resources") key = Checkpoint::key_of(input.sha256, key);
    }
    for (const auto file : reading::weight_files) {
        key = Checkpoint::key_of(reading::built_in(file), key);
    }
    return Checkpoint::key_of(reading::built_in("grammar.txt"), key);
}

Plan prepare(Inputs inputs, const CommonArguments& common, const ReadArguments& arguments) {
    auto job = job_from(inputs, arguments);
    const auto papers = paper_files(inputs, arguments);
    // Faulty rules are reported before any work. The lexicons wait until a paper needs them.
    if (!job.settings.rules.empty() || !job.settings.weights.empty()) {
        const reading::Reader sound({.rules = job.settings.rules, .weights = job.settings.weights});
    }
    if (!arguments.cache.empty()) {
        job.cache = fs::absolute(arguments.cache);
        job.cache_key = cache_key_of(job, inputs.provenance);
    }
    double bytes = 0;
    for (const auto& file : papers) bytes += static_cast<double>(fs::file_size(file));
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        return read_papers(workers, job, papers, provenance, common.output.value());
    };
    return {inputs.provenance, common.output, compute, seconds_per_byte * bytes};
}

OptionList bind_read(Invocation& invocation) {
    auto& read = invocation.hold(prepare);
    OptionList list;
    list.texts("INPUT", "FILE", read.inputs,
               "Papers as JATS, PubMed XML or plain text; folders and archives of them")
        .required = true;
    add_resources(list, read.resources, "for finding and grounding names");
    list.choice("--to", read.settings.format, format_names, "What to write");
    list.text("--query", "TEXT", read.settings.query,
              "Read only the papers that match, as in 'EGF AND (ERK OR MAPK*)'");
    list.text("--model", "FILE", read.model,
              "A model whose elements are to be found under their own names");
    list.texts("--rules", "FILE", read.rules, "Further triggers, rules and names");
    list.flag("--all-sections", read.settings.papers.all_sections,
              "Read methods and supplements too");
    list.text("--weights", "DIR", read.weights,
              "Classifiers from tutti-train, in place of the built-in ones");
    list.text("--cache", "DIR", read.cache,
              "Keeps each paper's output, so that a later run reads only new papers")
        .affects_results = false;
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

CommandKind read_command() {
    return {"read",
            "Read papers into molecular events and statements",
            "papers/ --resources resources -o out",
            bind_read,
            {OrderedMap<ReadingJob>::kind()}};
}

}  // namespace tutti
