#include "features/read/reading_job.hpp"

#include <fmt/core.h>

#include <fstream>

#include "base/core/text.hpp"
#include "base/parallel/serialization.hpp"
#include "features/read/io/fries_writer.hpp"
#include "features/read/io/standoff_file.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/interaction_list.hpp"
#include "knowledge/paper_id.hpp"
#include "knowledge/resources/resources.hpp"
#include "knowledge/statement_key.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using namespace reading;

std::optional<std::vector<PaperOutput>> stored(const fs::path& path) {
    const auto bytes = Store(path.parent_path()).get(path.filename());
    if (!bytes) return std::nullopt;
    return from_bytes<std::vector<PaperOutput>>(*bytes);
}

void add_standoff(PaperOutput& output, const Paper& paper, const PaperFile& file,
                  const Reader& reader) {
    const auto standoff = reader.annotate(paper);
    const InputFile a1{file.name, file.proteins.value_or(a1_text(paper.text, standoff))};
    if (!paper.is_plain_text) output.files.push_back({".txt", paper.text});
    if (!file.proteins) output.files.push_back({".a1", a1.bytes});
    output.files.push_back({".a2", a2_text(paper.text, standoff, a1)});
    output.row.sentences = standoff.sentences;
    output.row.entities = standoff.proteins.size();
    for (const auto& event : standoff.events) {
        const auto arguments = mapped(event.arguments, [&](const StandoffArgument& argument) {
            return fmt::format("{}: {}", argument.role,
                               argument.event < 0 ? paper.at(argument.span)
                                                  : standoff.events[argument.event].type);
        });
        output.events.push_back(
            {event.type, fmt::format("{}({})", event.type, joined(arguments, ", ")), event.rule,
             event.is_negated, event.is_hypothesis, on_one_line(paper.at(event.sentence))});
    }
}

void add_reading(PaperOutput& output, const Paper& paper, const Reading& found,
                 ReadingFormat format) {
    output.row.sentences = found.sentences.size();
    output.row.entities = found.entities.size();
    for (const auto& event : found.events) {
        output.events.push_back({type_name(event), describe(found, event), event.rule,
                                 event.is_negated, event.is_hypothesis,
                                 on_one_line(paper.at(found.sentences[event.sentence].span))});
    }
    auto statements = statements_of(paper, found);
    output.row.statements = statements.size();
    if (format == ReadingFormat::fries) {
        auto files = fries_files(paper, found);
        output.files = {{".uaz.sentences.json", std::move(files.sentences)},
                        {".uaz.entities.json", std::move(files.entities)},
                        {".uaz.events.json", std::move(files.events)}};
        return;
    }
    auto& lines = output.files.emplace_back().text;
    auto id = digest_of(to_bytes(paper.references) + paper.text);
    for (auto& statement : statements) {
        // INDRA's schema requires an id. This one depends on the paper alone.
        id = digest_of(statement.id = uuid_of(id));
        lines += format == ReadingFormat::indra ? indra_json_line(statement)
                                                : interaction_rows(statement);
    }
}

}  // namespace

const Reader& ReadingJob::reader() const {
    std::call_once(tools->once, [&] {
        const auto ontology = open_resources(resources);
        tools->reader.emplace(Knowledge{lexicon_of(ontology, settings.model_names), settings.rules,
                                        settings.weights, ontology});
    });
    return tools->reader.value();
}

PaperOutput ReadingJob::read(const PaperFile& file) const {
    PaperOutput output;
    output.row.is_passed_over = file.is_passed_over;
    if (file.is_passed_over) return output;
    PaperRecord record;
    try {
        record = parse_record(file, settings.papers);
    } catch (const InputError& error) {
        output.row.fault = error.what();
        return output;
    }
    const auto& paper = record.paper;
    output.version = record.version;
    output.withdrawals = std::move(record.withdrawals);
    if (record.version.kind == PaperVersion::Kind::no_paper) return output;
    const auto file_id = id_in(paper.references, "FILE");
    output.row = {.paper = file_id.empty() ? paper_reference(paper.id).id : std::string(file_id),
                  .stem = paper.id,
                  .pmid = std::string(id_in(paper.references, "PMID")),
                  .pmcid = std::string(id_in(paper.references, "PMCID")),
                  .omissions = {record.omissions.begin(), record.omissions.end()},
                  .is_mostly_skipped = record.is_mostly_skipped,
                  .is_selected = Query(settings.query).selects(paper)};
    if (!output.row.is_selected) return output;
    const auto& tool = reader();
    try {
        if (settings.format == ReadingFormat::bionlp) {
            add_standoff(output, paper, file, tool);
        } else {
            add_reading(output, paper, tool.read(paper), settings.format);
        }
        if (settings.format == ReadingFormat::conllu) {
            output.files = {{".conllu", tool.trees(paper)}};
        }
    } catch (const std::logic_error& error) {
        // A fault of ours in one paper must not cost a sweep over a million.
        return {{.fault = fmt::format("{}: tripped the reader ({}); please report it", file.name,
                                      error.what())}};
    }
    return output;
}

PaperOutput ReadingJob::output_for(const PaperFile& file) const {
    if (cache.empty() || !file.fault.empty() || file.is_passed_over) return read(file);
    // The name counts too, since a paper without ids is known by it.
    const auto name_and_proteins = paper_name(file) + format_ending(file.name) +
                                   std::to_string(file.namesake) +
                                   (file.proteins ? '/' + *file.proteins : "");
    const auto key = store_key(file.bytes, store_key(name_and_proteins, cache_key)).hex();
    const auto path = fs::path(cache) / build_id() / key.substr(0, 2) / key;
    if (auto known = stored(path)) return std::move(known->at(0));
    auto output = read(file);
    if (output.row.fault.empty()) {
        Store(path.parent_path()).put(key, to_bytes(std::vector{output}), Store::Writing::quick);
    }
    return output;
}

ReadingJob::Result ReadingJob::operator()(const Unit& unit) const {
    auto path = fs::path(folder) / (store_key(to_bytes(unit)).hex() + ".papers");
    if (stored(path)) return path;
    std::vector<PaperOutput> outputs;
    const auto take = [&](const PaperFile& file) {
        outputs.emplace_back(output_for(file)).row.file = file.name;
    };
    for (std::size_t i = 0; i < unit.papers.size(); ++i) {
        if (unit.is_on_disk[i] != 0) {
            for_each_paper(unit.papers[i].name, settings.papers, [&](PaperFile&& file) {
                file.namesake = unit.papers[i].namesake;
                take(file);
            });
        } else {
            take(unit.papers[i]);
        }
    }
    Store(folder).put(path.filename(), to_bytes(outputs));
    return path;
}

std::vector<PaperOutput> ReadingJob::outputs_in(const std::string& file) {
    auto outputs = stored(file);
    if (!outputs) {
        throw std::runtime_error(file +
                                 " is missing or damaged; all ranks must see the output folder. "
                                 "Delete that checkpoint, and run again");
    }
    return std::move(*outputs);
}

}  // namespace tutti
