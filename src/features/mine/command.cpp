#include <fmt/core.h>

#include <numeric>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/printing.hpp"
#include "features/mine/options.hpp"
#include "features/mine/page.hpp"
#include "features/mine/search/notation.hpp"
#include "features/mine/tables.hpp"
#include "tutti/mine.hpp"

namespace tutti {
namespace {

using namespace mining;

struct MineJob {
    ModelCollection read;
    std::size_t graphs = 0;  ///< before any are joined by model
    SurveyOptions options{};
    std::size_t dot = 0;
    std::string_view unit = "graph";
};

void add_queries(MineJob& job, Inputs& inputs, const MineOptions& arguments) {
    auto& collection = job.read.collection;
    auto& queries = job.options.queries;
    const auto add = [&](LabelledGraph pattern) {
        queries.push_back({fmt::format("Q{}", queries.size() + 1), std::move(pattern)});
    };
    for (const auto& path : arguments.query_files) {
        for (const auto& file : inputs.all("query", path)) {
            Collection own{true, collection.node_labels, collection.edge_labels};
            add_all(own, read_graphs(file));
            collection.node_labels = own.node_labels;
            collection.edge_labels = own.edge_labels;
            for (const auto& graph : own.graphs) {
                const Place place{fmt::format("{}, graph {}", file.name, excerpt(graph.name))};
                parse_at(place, [&] { check_pattern(graph); });
                if (collection.directed && !own.directed && !graph.edges.empty()) {
                    throw InputError(place,
                                     "is undirected, unlike the inputs; write it as a digraph");
                }
                add({graph.nodes, graph.edges});
            }
        }
    }
    for (const auto& text : arguments.query_texts) {
        add(parse_at({"--pattern"}, [&] { return parse_pattern(text, collection); }));
    }
}

std::optional<MiningOptions> mining_options(const MineJob& job, const MineOptions& arguments) {
    const auto& asked = job.options;
    MiningOptions options{.min_edges = arguments.min_edges,
                          .max_edges = arguments.max_edges,
                          .max_nodes = arguments.max_nodes,
                          .top = arguments.top,
                          .keep = arguments.keep,
                          .strategy = arguments.strategy,
                          .max_patterns = arguments.max_patterns,
                          .max_megabytes = arguments.max_megabytes};
    const bool has_top = options.top != unlimited;
    if (!arguments.min_support && !has_top && asked.shown.empty() &&
        (!asked.queries.empty() || !asked.motifs.empty())) {
        return std::nullopt;
    }
    const auto graphs = job.read.collection.graphs.size();
    options.min_support =
        parse_support(arguments.min_support.value_or(has_top ? "1" : "80%")).among(graphs);
    if (arguments.max_support) {
        options.max_support = parse_support(*arguments.max_support).among(graphs);
    }
    if (options.max_support < options.min_support) {
        throw InputError({"--max-support"},
                         fmt::format("{} is below the least support, {}; set --min-support too",
                                     options.max_support, options.min_support));
    }
    return options;
}

/// Says why the answer is incomplete and what would help, or nothing.
std::string shortfall(Limit limit, const MiningOptions& options) {
    if (limit == Limit::none) return {};
    if (limit == Limit::nodes) {
        return fmt::format(
            "The answer is INCOMPLETE: patterns cannot grow past {} nodes. Raise --min-support, or "
            "set --max-nodes.",
            max_pattern_nodes);
    }
    return fmt::format(
        "The answer is INCOMPLETE: the search stopped at its limit of {}, and kept what it had "
        "found. Raise --min-support, set --max-edges, --max-nodes or --top, or raise {}.",
        limit == Limit::patterns ? counted(options.max_patterns, "pattern")
                                 : counted(options.max_megabytes, "megabyte"),
        limit == Limit::patterns ? "--max-patterns" : "--max-memory");
}

std::string answer_of(const MineJob& job, const Survey& found) {
    const auto& collection = job.read.collection;
    auto text = fmt::format("{} with {}", counted(collection.models.size(), "model"),
                            counted(job.graphs, "graph"));
    if (const auto& mining = job.options.mining) {
        const auto& patterns = found.mined.patterns;
        const bool is_cut = patterns.size() == mining->top;
        text +=
            fmt::format(": {} in at least {}", counted(patterns.size(), "pattern"),
                        counted(is_cut ? patterns.back().support : mining->min_support, job.unit));
        return std::string(trim(text + ". " + shortfall(found.mined.stopped_at, *mining)));
    }
    return fmt::format("{}: {} looked up.", text, counted(found.findings.size(), "pattern"));
}

std::string summary_of(const MineJob& job, const Survey& found, const std::string& folder) {
    const Notation notation(job.read.collection);
    const auto& patterns = found.mined.patterns;
    Rows leading;
    for (std::size_t i = 0; i < std::min<std::size_t>(patterns.size(), 10); ++i) {
        const auto graph = graph_of(patterns[i], found.alphabet);
        leading.push_back({pattern_name(i), counted(patterns[i].support, job.unit),
                           notation.nodes(graph), notation.edges(graph)});
    }
    const auto asked = mapped(found.findings, [](const Finding& one) {
        return std::vector{one.name, counted(one.graphs, "graph"),
                           counted(one.occurrences.size(), "model"), one.nodes, one.edges};
    });
    return answer_of(job, found) + '\n' + section("The most frequent", leading) +
           section("Looked up", asked) +
           fmt::format(
               "\nWrote {} and report.html in {}.\n",
               job.options.mining ? "patterns.tsv, patterns.dot" : "queries.tsv, occurrences.tsv",
               folder);
}

Json json_of(const MineJob& job, const Survey& found) {
    std::uint64_t support_sum = 0;
    for (const auto& pattern : found.mined.patterns) support_sum += pattern.support;
    auto queries = Json::array();
    for (const auto& one : found.findings) {
        const auto& counts = one.by_model;
        queries.push_back(
            {{"query", one.name},
             {"graphs", one.graphs},
             {"models", one.occurrences.size()},
             {"embeddings", counts ? Json(std::reduce(counts->begin(), counts->end())) : Json()}});
    }
    return Json({{"graphs", job.graphs},
                 {"patterns", found.mined.patterns.size()},
                 {"support_sum", support_sum},
                 {"complete", found.mined.stopped_at == Limit::none},
                 {"models", job.read.collection.models.size()},
                 {"skipped", job.read.skipped.size()},
                 {"queries", queries}});
}

OutputFile dot_file(const MineJob& job, const Survey& found) {
    const auto& patterns = found.mined.patterns;
    const auto count = std::min(job.dot, patterns.size());
    std::string text;
    if (found.mined.stopped_at != Limit::none) text += "// INCOMPLETE: the search was stopped.\n";
    if (count < patterns.size()) {
        text += fmt::format("// The first {} of {} patterns; raise --dot for more.\n", count,
                            patterns.size());
    }
    for (std::size_t i = 0; i < count; ++i) {
        text += write_dot(graph_of(patterns[i], found.alphabet), job.read.collection,
                          pattern_name(i), patterns[i].support);
    }
    return file_holding("patterns.dot", std::move(text));
}

Product mine_collection(Workers& workers, const MineJob& job, const Provenance& provenance,
                        const std::string& folder) {
    const auto found = survey(workers, job.read.collection, job.options);
    const auto mining = job.options.mining.value_or(MiningOptions{.min_support = 0});
    if (found.mined.stopped_at != Limit::none) {
        workers.progress().warn(shortfall(found.mined.stopped_at, mining));
    }
    if (!found.uncounted.empty()) {
        workers.progress().warn(
            fmt::format("left out of features.tsv, for having too many embeddings to count: {}",
                        shortened(joined(mapped(found.uncounted, pattern_name), ", "), 200)));
    }
    auto results = mining_results(provenance, job.read.collection, found, mining.min_support);
    results.answer = answer_of(job, found);
    if (const auto& skipped = job.read.skipped; !skipped.empty()) {
        auto& table = results.tables.emplace_back(ResultTable{"skipped"});
        table.add("file", skipped, [](const auto& one) { return one.file; });
        table.add("reason", skipped, [](const auto& one) { return one.reason; });
    }
    std::vector files{dot_file(job, found)};
    return {summary_of(job, found, folder), json_of(job, found), std::move(results),
            std::move(files)};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const MineOptions& arguments) {
    std::vector<std::filesystem::path> paths;
    for (const auto& path : arguments.inputs) append(paths, inputs.bulk("models", path));
    const auto job = std::make_shared<MineJob>(
        MineJob{read_collection(paths, arguments.labels, inputs.encoding)});
    auto& collection = job->read.collection;
    job->graphs = collection.graphs.size();
    if (arguments.by == SupportBy::model) {
        collection = joined_by_model(std::move(collection));
        job->unit = "model";
    }
    job->dot = arguments.dot;
    job->options = survey_options(arguments);
    const bool has_sbml = std::ranges::any_of(collection.models, &ModelFacts::level);
    job->options.features = arguments.features.value_or(has_sbml ? 50 : 0);
    add_queries(*job, inputs, arguments);
    job->options.mining = mining_options(*job, arguments);

    auto warnings = job->read.warnings;
    for (const auto& skipped : job->read.skipped) warnings.push_back("left out " + skipped.reason);
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        return mine_collection(workers, *job, provenance, common.output.value());
    };
    return {inputs.provenance, common.output, compute, 1e-3 * static_cast<double>(job->graphs),
            warnings};
}

OptionList bind_mine(Invocation& invocation) {
    OptionList list;
    add_mine_options(list, invocation.hold(prepare));
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature mine_feature() {
    return {.name = "mine",
            .purpose = "Find the patterns that recur in a collection of models",
            .example = "biomodels.tar.xz --min-support 200 --motif all -o out",
            .bind = bind_mine,
            .jobs = Miner::job_kinds(),
            .files =
                "patterns.tsv patterns.dot patterns.svg examples.tsv features.tsv key_figures.tsv "
                "models.tsv neighbours.tsv occurrences.tsv queries.tsv queries.svg "
                "reaction_classes.tsv skipped.tsv sizes.svg",
            .page = mine_page()};
}

Result mine(const Context& context, const MineOptions& options, const CommonOptions& common) {
    return call_with(context, mine_feature(), options, common);
}

}  // namespace tutti
