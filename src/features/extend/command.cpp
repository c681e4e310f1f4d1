#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/property_printing.hpp"
#include "features/common/statement_inputs.hpp"
#include "features/extend/answer.hpp"
#include "features/extend/events.hpp"
#include "features/extend/mapping_file.hpp"
#include "features/extend/options.hpp"
#include "features/extend/page.hpp"
#include "features/extend/tables.hpp"
#include "knowledge/io/event_file.hpp"
#include "tutti/extend.hpp"

namespace tutti {
namespace {

NewElementDefaults new_element_defaults(const ModelFile& file, const ExtendOptions& arguments) {
    const int levels = arguments.new_levels.value_or(commonest_levels(file.model()));
    if (levels > 2 && file.extension() == ".bnet") {
        throw InputError({"--new-levels"}, "a .bnet model has two levels only; leave this out");
    }
    if (arguments.new_start >= levels) {
        throw InputError(
            {"--new-start"},
            fmt::format("give a level from 0 to {}, or raise --new-levels", levels - 1));
    }
    return {levels, static_cast<Level>(arguments.new_start.value_or(0)),
            static_cast<Level>(arguments.new_start.value_or(levels - 1))};
}

Vocabulary load_vocabulary(const ExtendOptions& arguments, const Model& model, Inputs& inputs) {
    Vocabulary vocabulary;
    if (arguments.names) {
        vocabulary.mapping = read_name_mapping(inputs.one("names", *arguments.names), model);
    }
    vocabulary.ontology = load_resources(inputs, arguments.resources);
    return vocabulary;
}

EdgeChoice edge_choice(const ExtendOptions& arguments, EventGraph& graph) {
    const auto patterns = [&](const char* option, const std::vector<std::string>& texts) {
        return parse_at({option}, [&] { return parse_edge_patterns(joined(texts, ";"), graph); });
    };
    return choose_edges(
        graph, patterns("--require", arguments.required), patterns("--forbid", arguments.forbidden),
        arguments.use_contradictions ? Contradictions::use : Contradictions::set_aside);
}

Model load_gold(const std::string& path, Inputs& inputs) {
    const auto file = inputs.one("gold", path);
    try {
        return model_of_edges(read_events(file).events);
    } catch (const InputError&) {
        return open_model(file)->model();
    }
}

OutputFile front_models(const ModelFile& file, const ModelFamily& family,
                        const std::vector<Extension>& front) {
    return file_holding("front_models.zip", zip(mapped(front, [&](const Extension& edges) {
                            return InputFile{
                                fmt::format("{}_edges{}", edges.size(), file.extension()),
                                file.rewritten(extend_model(family, edges).model)};
                        })));
}

/// All that the command has read.
struct Problem {
    std::shared_ptr<const ModelFile> file;
    EventList events;
    EventGraph graph;
    EdgeChoice choice;
    std::vector<Property> properties;
    std::optional<Model> gold;
    ExtensionSettings options;
    std::filesystem::path model_path;
};

Problem load_problem(Inputs& inputs, const CommonArguments& common,
                     const ExtendOptions& arguments) {
    Problem problem;
    auto& [file, events, graph, choice, properties, gold, options, model_path] = problem;
    file = load_model(inputs, arguments.model.path);
    const auto& baseline = file->model();
    const auto vocabulary = load_vocabulary(arguments, baseline, inputs);
    events = load_events(arguments, vocabulary.ontology, inputs);
    graph =
        match_events(baseline, events.events, new_element_defaults(*file, arguments), vocabulary);
    choice = edge_choice(arguments, graph);
    if (arguments.properties) {
        properties = load_properties(inputs, *arguments.properties, arguments.model, baseline,
                                     observable_elements(graph.family));
    }
    name_observed_newcomers(graph.family, properties);
    check_rewritable(*file, graph.family);
    if (arguments.gold) gold = load_gold(*arguments.gold, inputs);

    options = {.method = arguments.method,
               .seed = common.seed,
               .scheme = arguments.model.scheme,
               .sampling = sampling_of(arguments.sampling),
               .tolerance = arguments.tolerance,
               .folds = arguments.folds,
               .search = arguments.search,
               .inflation = arguments.inflation,
               .clarinet = arguments.clarinet,
               .layers = arguments.layers};
    check_options(options, choice, properties);
    model_path = std::filesystem::path(common.output.value()) /
                 fmt::format("extended_model{}", file->extension());
    return problem;
}

Product solve(Workers& workers, const Problem& problem, const Provenance& provenance) {
    const auto& [file, events, graph, choice, properties, gold, options, model_path] = problem;
    const auto result = extend(workers, graph, choice, properties, options);
    const auto& selection = result.selection;
    ExtendAnswer answer{events, graph, result, {}, model_path};
    if (gold) {
        auto selected = selection.best;
        append(selected, selection.unused_edges);
        answer.gold = compare_with_gold(graph, selected, *gold);
    }
    auto results = extension_results(provenance, graph, events.skipped, result, answer.gold);
    results.tables.push_back(
        plotted_courses(graph.family, compare_courses(workers, graph.family, result, options)));
    return {as_text(answer),
            as_json(answer),
            std::move(results),
            {file_holding(model_path.filename(),
                          file->rewritten(extend_model(graph.family, selection.best).model)),
             front_models(*file, graph.family, selection.front)},
            result.evaluation
                ? settling_warnings(result.properties, result.evaluation->best.properties)
                : std::vector<std::string>{}};
}

RunCost cost_of_search(const Problem& problem) {
    // The published cases take this many runs, of about this many candidates at a time.
    const auto& options = problem.options;
    const bool searching = options.method == Method::search || options.method == Method::genetic;
    const auto runs =
        (searching ? 50'000 + 2 * problem.choice.usable.size() : 5000) * (1 + options.folds);
    constexpr std::size_t usual_candidates = 48;
    auto cost = cost_of_run(
        {problem.graph.family, problem.properties, options.seed, options.scheme}, usual_candidates);
    cost.core_seconds *= static_cast<double>(runs);
    return cost;
}

Plan prepare(Inputs inputs, const CommonArguments& common, const ExtendOptions& arguments) {
    const auto problem = std::make_shared<const Problem>(load_problem(inputs, common, arguments));
    const auto cost = cost_of_search(*problem);
    Plan plan{inputs.provenance,
              common.output,
              [problem, provenance = inputs.provenance](Workers& workers) {
                  return solve(workers, *problem, provenance);
              },
              cost.core_seconds,
              speed_warnings(cost),
              {problem->model_path.filename()}};
    if (const auto& skipped = problem->events.skipped; !skipped.empty()) {
        plan.warnings.push_back(fmt::format(
            "skipped {}, the first at {}, row {} ({})", counted(skipped.size(), "event"),
            skipped.front().place.file, skipped.front().place.row, skipped.front().reason));
    }
    return plan;
}

OptionList bind_extend(Invocation& invocation) {
    return extend_options(invocation.hold(prepare), invocation.common);
}

}  // namespace

Feature extend_feature() {
    return {.name = "extend",
            .purpose = "Add literature events to a model until it meets its properties",
            .example = "--model model.xlsx --events events.csv --properties properties.tsv -o out",
            .bind = bind_extend,
            .jobs = {Checker::job_kind(), simulation_job_kind()},
            .files =
                "added_edges.tsv candidates.tsv clusters.tsv cross_validation.tsv "
                "edge_evidence.tsv front.tsv front_models.zip gold_comparison.tsv "
                "matched_events.tsv name_matches.tsv property_results.tsv skipped_events.tsv "
                "front.svg network.svg properties.svg time_courses.svg",
            .page = extend_page()};
}

Result extend(const Context& context, const ExtendOptions& options, const CommonOptions& common) {
    return call_with(context, extend_feature(), options, common);
}

}  // namespace tutti
