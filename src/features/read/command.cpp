#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "base/parallel/ordered_map.hpp"
#include "base/table/delimited.hpp"
#include "base/table/folder_listing.hpp"
#include "features/common/call.hpp"
#include "features/common/model_options.hpp"
#include "features/common/printing.hpp"
#include "features/common/statement_inputs.hpp"
#include "features/read/page.hpp"
#include "features/read/reading_job.hpp"
#include "knowledge/digest.hpp"
#include "knowledge/io/interaction_list.hpp"
#include "knowledge/paper_id.hpp"
#include "output/output_folder.hpp"
#include "tutti/read.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr auto format_names = enum_names<ReadingFormat>({{ReadingFormat::indra, "indra"},
                                                         {ReadingFormat::fries, "fries"},
                                                         {ReadingFormat::biorecipe, "biorecipe"},
                                                         {ReadingFormat::bionlp, "bionlp"},
                                                         {ReadingFormat::conllu, "conllu"}});

constexpr std::string_view paper_endings =
    "their files end in .nxml, .xml, .txt or .nbib. PDF, PubTator, BioC and CSV are not read";

/// About two full papers.
constexpr std::size_t bundle_bytes = std::size_t{1} << 18U;
constexpr double seconds_per_byte = 2e-7;

struct PaperInputs {
    std::vector<fs::path> papers;
    std::vector<fs::path> other_files;
    bool keeps_retracted = false;
};

/// Deals papers out in rounds of bounded size, and collects what the results need of them.
class Sweep {
public:
    ReadingTally tally;

    Sweep(Workers& workers, const ReadingJob& job)
        : map_(workers, job),
          round_size_(std::clamp<std::size_t>(32 * workers.capacity(), 64, 1024)) {}

    void read(const PaperInputs& inputs) {
        for (const auto& file : inputs.other_files) {
            tally.add({.file = file, .is_passed_over = true}, {});
        }
        for (const auto& file : inputs.papers) {
            // An archive can only be read from its start, so its papers are cut out here.
            if (const auto size = fs::file_size(file);
                size <= bundle_bytes && !is_paper_archive(file)) {
                add({file}, size, true);
                continue;
            }
            for_each_paper(file, map_.job().settings.papers, [&](PaperFile&& paper) {
                const auto size = paper.bytes.size();
                add(std::move(paper), size, false);
            });
        }
        finish_round();
        count_papers(inputs.keeps_retracted);
    }

    std::vector<OutputFile> files() && {
        const auto format = map_.job().settings.format;
        if (format != ReadingFormat::indra && format != ReadingFormat::biorecipe) {
            return std::move(paper_files_);
        }
        const bool is_list = format == ReadingFormat::biorecipe;
        return {
            {is_list ? "interactions.csv" : "statements.jsonl",
             [is_list, parts = std::move(parts_), counts = std::move(counts_)](const Sink& sink) {
                 if (is_list) sink(interaction_list_header());
                 std::size_t record = 0;
                 for (const auto& part : parts) {
                     for (const auto& output : ReadingJob::outputs_in(part)) {
                         if (!counts[record++]) continue;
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

    void add(PaperFile paper, std::size_t size, bool is_on_disk) {
        // Two papers without ids may have the same name in different folders.
        if (paper.record <= 1 && !paper.is_passed_over) {
            const auto name = paper_name(paper);
            const auto count = paper_named(name).space == "FILE" ? ++namesakes_[hash_of(name)] : 0;
            namesake_ = count > 1 ? count : 0;
        }
        paper.namesake = namesake_;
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
            for (const auto& output : ReadingJob::outputs_in(part)) {
                versions_.push_back(output.version);
                append(versions_, output.withdrawals);
            }
            parts_.push_back(std::move(part));
        }
        units_.clear();
        round_bytes_ = 0;
    }

    /// The last record of the input may revise the first, so nothing counts until all is read.
    void count_papers(bool keeps_retracted) {
        for (auto& version : versions_) version.is_retracted &= !keeps_retracted;
        // Each text of a corpus needs its annotations, whichever paper it is from.
        const auto statuses = map_.job().settings.papers.as_standoff
                                  ? std::vector(versions_.size(), PaperStatus::counts)
                                  : statuses_of(versions_);
        std::size_t version = 0;
        for (const auto& part : parts_) {
            const auto outputs = ReadingJob::outputs_in(part);
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                counts_.push_back(count(outputs[i], statuses[version]));
                if (counts_.back()) note_files(part, i, outputs[i]);
                version += 1 + outputs[i].withdrawals.size();
            }
        }
    }

    bool count(const PaperOutput& output, PaperStatus status) {
        const auto& row = output.row;
        const bool is_paper = output.version.kind != PaperVersion::Kind::no_paper;
        if (is_paper && status != PaperStatus::counts) {
            const auto reason = paper_status_names.at(static_cast<std::size_t>(status));
            tally.leave_out(row, std::string(reason));
            return false;
        }
        if (is_paper || row.is_passed_over || !row.fault.empty()) tally.add(row, output.events);
        return is_paper;
    }

    void note_files(const std::string& part, std::size_t paper, const PaperOutput& output) {
        if (output.files.empty() || output.files[0].name.empty()) return;
        auto stem = output.row.stem;
        for (int copy = 2; !stems_.insert(stem).second; ++copy) {
            stem = fmt::format("{}-{}", output.row.stem, copy);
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
    std::vector<PaperVersion> versions_;  ///< each record's own, then those that it withdraws
    std::vector<bool> counts_;            ///< for each record
    std::unordered_map<std::uint64_t, std::size_t> namesakes_;
    std::size_t namesake_ = 0;
    std::set<std::string> stems_;
    std::vector<OutputFile> paper_files_;
    std::shared_ptr<LoadedPart> loaded_ = std::make_shared<LoadedPart>();
};

void open_cache(const Workers& workers, const std::string& folder) {
    make_writable_folder(folder);
    const auto builds = Store(folder).names();
    if (!builds.empty() && std::ranges::count(builds, build_id()) == 0) {
        workers.progress().warn(
            folder + " holds the readings of another build of tutti, which are kept but not used");
    }
}

Product read_papers(Workers& workers, ReadingJob job, const PaperInputs& papers,
                    const Provenance& provenance, const std::string& folder) {
    job.folder = fs::absolute(workers.checkpoint()->store().folder());
    if (!job.cache.empty()) open_cache(workers, job.cache);
    Sweep sweep(workers, job);
    workers.progress().begin("reading");
    sweep.read(papers);
    const auto tally = std::move(sweep.tally);
    if (tally.failed > 0 && tally.documents + tally.unselected == 0 && tally.left_out.empty()) {
        fs::remove_all(job.folder);
        throw InputError(tally.failures[0].fault);
    }
    auto warnings = tally.warnings();
    if (tally.documents + tally.unselected == 0 && tally.left_out.empty() && !warnings.empty()) {
        fs::remove_all(job.folder);
        throw InputError("the input holds no paper; " + std::string(paper_endings));
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(tally.failures.size(), 10); ++i) {
        warnings.push_back(tally.failures[i].fault);
    }
    if (tally.failed > 10) warnings.emplace_back("failures.tsv lists the other papers that failed");

    auto files = std::move(sweep).files();
    const auto written = files.size() == 1 ? files[0].name : counted(files.size(), "file");
    const auto rows = mapped(ranked(tally.events_by_type), [](const auto& type) {
        return std::vector{type.first, std::to_string(type.second)};
    });
    return {
        tally.answer() + '\n' + section("The commonest events", rows) +
            fmt::format("\nWrote {}, papers.tsv and event_mentions.tsv in {}.\n", written, folder),
        Json({{"documents", tally.documents},
              {"failed", tally.failed},
              {"unselected", tally.unselected},
              {"left_out", tally.left_out},
              {"skipped_parts", tally.papers_by_omission},
              {"sentences", tally.sentences},
              {"events", tally.events},
              {"statements", tally.statements}}),
        tally.results(provenance), std::move(files), std::move(warnings)};
}

/// PubMed numbers its files in the order in which they revise each other.
void order_pubmed_files(std::vector<fs::path>& files) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const auto name = files[i].filename().string();
        if (name.starts_with("pubmed") && name.size() > 9 && name[8] == 'n' && is_digit(name[9])) {
            places.push_back(i);
        }
    }
    auto sorted = mapped(places, [&](std::size_t i) { return files[i]; });
    std::ranges::stable_sort(sorted, {}, [](const fs::path& file) { return file.filename(); });
    for (std::size_t i = 0; i < places.size(); ++i) files[places[i]] = sorted[i];
}

/// In a folder, only what is named like a paper counts.
PaperInputs paper_files(Inputs& inputs, const ReadOptions& arguments) {
    PaperInputs found{{}, {}, arguments.keeps_retracted};
    const bool is_standoff = arguments.format == ReadingFormat::bionlp;
    for (const auto& input : arguments.inputs) {
        const auto before = found.papers.size();
        const auto listing = list_paper_folder(input);
        listing.note_omissions(input, *inputs.notes);
        for (const auto& file : listing.files) {
            if (file != input && !may_hold_papers(file)) {
                if (!is_standoff || file.extension() != ".a1") found.other_files.push_back(file);
                continue;
            }
            append(found.papers, inputs.bulk("papers", file));
            const auto proteins = fs::path(file).replace_extension(".a1");
            if (is_standoff && fs::exists(proteins)) inputs.bulk("proteins", proteins);
        }
        if (found.papers.size() == before) {
            throw InputError({input}, "holds no paper; " + std::string(paper_endings));
        }
    }
    order_pubmed_files(found.papers);
    return found;
}

ReadingJob job_from(Inputs& inputs, const ReadOptions& arguments) {
    ReadingJob job{{.format = arguments.format, .query = arguments.query}, arguments.resources};
    auto& settings = job.settings;
    settings.papers.all_sections = arguments.all_sections;
    settings.papers.as_standoff = settings.format == ReadingFormat::bionlp;
    settings.papers.encoding = inputs.encoding;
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

/// Changes with the settings and the resources' contents. Each build has a folder of its own.
StoreKey cache_key_of(const ReadingJob& job, const Provenance& provenance) {
    auto key = store_key(to_bytes(job.settings));
    for (const auto& input : provenance.inputs) {
        if (input.role == "resources") key = store_key(input.sha256, key);
    }
    return key;
}

/// Of the files for each paper, only those that can be named in advance.
std::vector<std::string> written_files(ReadingFormat format, const PaperInputs& inputs) {
    switch (format) {
        case ReadingFormat::indra:
            return {"statements.jsonl"};
        case ReadingFormat::biorecipe:
            return {"interactions.csv"};
        case ReadingFormat::fries:
            return {"*.uaz.sentences.json", "*.uaz.entities.json", "*.uaz.events.json"};
        case ReadingFormat::bionlp:
        case ReadingFormat::conllu:
            break;
    }
    return mapped(inputs.papers, [&](const fs::path& file) {
        return unpacked_name(file).stem().string() +
               (format == ReadingFormat::bionlp ? ".a2" : ".conllu");
    });
}

Plan prepare(Inputs inputs, const CommonArguments& common, const ReadOptions& arguments) {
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
    for (const auto& file : papers.papers) bytes += static_cast<double>(fs::file_size(file));
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        return read_papers(workers, job, papers, provenance, common.output.value());
    };
    return {inputs.provenance,
            common.output,
            compute,
            seconds_per_byte * bytes,
            {},
            written_files(job.settings.format, papers)};
}

OptionList bind_read(Invocation& invocation) {
    auto& read = invocation.hold(prepare);
    OptionList list;
    list.texts("INPUT", "FILE", read.inputs,
               "Papers as JATS, PubMed's XML or text, or plain text; folders and archives of them")
        .required = true;
    add_resources(list, read.resources, "for finding and grounding names");
    list.choice("--to", read.format, format_names, "What to write");
    list.text("--query", "TEXT", read.query,
              "Read only the papers that match, as in 'EGF AND (ERK OR MAPK*)'");
    list.text("--model", "FILE", read.model,
              "A model whose elements are to be found under their own names");
    list.texts("--rules", "FILE", read.rules, "Further triggers, rules and names");
    list.flag("--all-sections", read.all_sections, "Read methods and supplements too");
    list.flag("--keep-retracted", read.keeps_retracted, "Count retracted papers too");
    list.text("--weights", "DIR", read.weights,
              "Classifiers from tutti-train, in place of the built-in ones");
    list.text("--cache", "DIR", read.cache,
              "Keeps each paper's output, so that a later run reads only new papers")
        .affects_results = false;
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature read_feature() {
    return {.name = "read",
            .purpose = "Read papers into molecular events and statements",
            .example = "papers/ --resources resources -o out",
            .bind = bind_read,
            .jobs = {OrderedMap<ReadingJob>::kind()},
            .files =
                "papers.tsv left_out.tsv failures.tsv event_mentions.tsv event_rules.tsv "
                "event_types.tsv event_types.svg",
            .page = read_page()};
}

Result read(const Context& context, const ReadOptions& options, const CommonOptions& common) {
    return call_with(context, read_feature(), options, common);
}

}  // namespace tutti
