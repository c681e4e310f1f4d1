#include "cli/command_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "tutti/bltl/formula.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

constexpr std::uint64_t max_runs = 1'000'000'000;

/// Returns the option for the output folder.
Option& add_common(OptionList& list, CommonArguments& common) {
    list.count("--seed", common.seed, 0, std::numeric_limits<Seed>::max(),
               "Seed of all random runs");
    auto& threads = list.count("--threads", common.threads, 1, 1024,
                               "Threads on each rank (default: what Slurm or OpenMP allows)");
    threads.affects_results = false;
    threads.fallback.clear();
    list.flag("--json", common.json, "Print one JSON object in place of the summary")
        .affects_results = false;
    list.number("--checkpoint-every", common.checkpoint_seconds, 0.001, 1e6,
                "Seconds between checkpoints in the output folder")
        .affects_results = false;
    auto& output = list.text("-o,--output", "DIR", common.output, "Folder for the results");
    output.affects_results = false;
    return output;
}

Option& add_model(OptionList& list, ModelArguments& model) {
    return list.text("--model", "FILE", model.path, "BioRECIPE table, .bnet or SBML-qual");
}

void add_protocol(OptionList& list, ModelArguments& model,
                  Scheme last_scheme = Scheme::rand_sync_gauss) {
    const auto names = std::span(scheme_names).first(static_cast<std::size_t>(last_scheme) + 1);
    list.choice("--scheme", model.scheme, names, "What one step does");
    list.texts("--pin", "NAME=LEVEL", model.pins, "Hold an element at a level in every run");
    list.texts("--start", "NAME=LEVEL", model.starts, "Start an element at a level in every run");
}

template <class Path>
Option& add_properties(OptionList& list, Path& path) {
    return list.text("--properties", "FILE", path,
                     "Table of formulas, or of elements and their settled levels");
}

void add_scenario(OptionList& list, std::string& scenario, const char* help) {
    list.text("--scenario", "K", scenario, help);
}

void add_sampling(OptionList& list, Sampling& sampling) {
    list.count("--runs", sampling.runs, 1, max_runs,
               fmt::format("Runs behind each reported probability (default: {})", default_runs));
    list.add("--test", "TEST",
             R"(Sample until a test stops, such as "SPRT 0.9 1000 0.01" or "BEST 0.05 0.9 1 1")",
             [&](const std::string& text) { sampling.test = parse_test(text); });
}

void add_event_options(OptionList& list, ExtendArguments& extend) {
    list.flag("--swap-events", extend.swap_events,
              "Exchange regulator and regulated in every event");
    list.flag("--use-contradictions", extend.use_contradictions,
              "Also try events whose sign contradicts an edge of the model");
    list.text("--names", "FILE", extend.names,
              "Your own table of name and variable; it overrides all matching");
    list.texts("--resources", "DIR", extend.resources,
               "HGNC and FamPlex tables, to match synonyms and families");
    list.texts("--require", "EDGE", extend.required,
               "Always add it: 'A -> B', 'A -| B' or 'A -> B (AND)'");
    list.texts("--forbid", "EDGE", extend.forbidden, "Never add it; '*' stands for any element");
    list.count("--new-levels", extend.new_levels, 2, max_levels,
               "Levels of a new element (default: the model's commonest)");
    list.count("--new-start", extend.new_start, 0, max_levels - 1,
               "Start of every new element (default: 0, or the top for an input)");
}

void add_method_options(OptionList& list, ExtendOptions& options) {
    auto& search = options.search;
    list.count("--max-edges", search.max_edges, 1, 1000, "search, genetic: most edges to add");
    list.count("--max-trajectories", search.max_trajectories, 1, 1ULL << 50U,
               "search, genetic: start nothing new after this many runs");
    list.number("--edge-cost", search.edge_cost, 0, 1000,
                "search, genetic: share of one property that an edge must repair");
    list.number("--input-cost", search.input_cost, 0, 1000,
                "search, genetic: further cost of assuming a new input");
    list.flag("--no-new-inputs", search.no_new_inputs,
              "search, genetic: never assume that an unregulated new element is present");
    list.count("--beam", search.beam, 1, 1000, "search: models of each size to build on");
    list.number("--inflation", options.inflation, 1.1, 30,
                "accordion: higher gives smaller clusters");
    auto& clarinet = options.clarinet;
    list.choice("--frequency", clarinet.frequency, ClarinetOptions::frequency_names,
                "clarinet: an event's frequency");
    list.choice("--pair-weight", clarinet.weight, ClarinetOptions::weight_names,
                "clarinet: the weight to cluster by");
    list.count("--fc-threshold", clarinet.threshold, 0, 64,
               "clarinet: rarest frequency class to keep (default: the mean)");
    list.count("--layers", options.layers, 1, 100, "layered: how far out to go");
}

OptionList bind_extend(Invocation& invocation) {
    auto& extend = invocation.command.emplace<ExtendArguments>();
    auto& options = extend.options;
    OptionList list;
    add_model(list, extend.model).required = true;
    list.texts("--events", "FILE", extend.events, "Event lists, or folders or archives of them")
        .required = true;
    add_properties(list, extend.properties);
    list.choice("--method", options.method, method_names, "How to choose edges");
    add_event_options(list, extend);
    add_method_options(list, options);
    list.count("--folds", options.folds, 2, 1000,
               "Cross-validate over the properties in this many parts")
        .fallback.clear();
    list.text("--gold", "FILE", extend.gold,
              "A model or edge list to measure precision and recall against");
    list.number("--delta", options.tolerance, 0, 1, "Error that the delta score tolerates");
    add_sampling(list, options.sampling);
    add_protocol(list, extend.model);
    add_common(list, invocation.common).required = true;
    return list;
}

OptionList bind_check(Invocation& invocation) {
    auto& check = invocation.command.emplace<CheckArguments>();
    OptionList list;
    add_model(list, check.model);
    list.text("--traces", "FILE", check.traces, "Saved runs to judge, in place of a model");
    add_properties(list, check.properties);
    list.text("--formula", "BLTL", check.formula, "One formula, in place of a table");
    add_scenario(list, check.scenario, "Scenario of --formula, from 0");
    add_sampling(list, check.sampling);
    add_protocol(list, check.model);
    add_common(list, invocation.common);
    return list;
}

OptionList bind_simulate(Invocation& invocation) {
    auto& simulate = invocation.command.emplace<SimulateArguments>();
    OptionList list;
    add_model(list, simulate.model).required = true;
    add_scenario(list, simulate.scenario, "Which of the model's start states, from 0");
    list.count("--steps", simulate.steps, 0, max_steps,
               "Length of a run (default: 1000, or more for a large model)");
    list.count("--runs", simulate.runs, 1, max_runs, "How many runs");
    list.count("--every", simulate.every, 1, max_steps,
               "Steps between the rows of the time course (default: about 200 rows)");
    add_protocol(list, simulate.model, Scheme::fixed_updates);
    list.text("--order", "FILE", simulate.order,
              "The elements to update under fixed_updates (DiSH's format 7)");
    list.count("--trajectories", simulate.trajectories, 0, max_runs,
               "Also write this many single runs, step by step");
    list.choice("--trace-format", simulate.trace_format, trace_format_names, "Format of those");
    list.texts("--plot", "NAME", simulate.plotted,
               "Elements to plot (default: those that vary most)");
    add_common(list, invocation.common).required = true;
    return list;
}

OptionList bind_screen(Invocation& invocation) {
    auto& screen = invocation.command.emplace<ScreenArguments>();
    OptionList list;
    add_model(list, screen.model).required = true;
    add_properties(list, screen.properties).required = true;
    list.count("--order", screen.order, 1, 2, "1 for single mutants, 2 for double ones too");
    list.count("--runs", screen.runs, 1, max_runs, "Runs of each mutant");
    add_protocol(list, screen.model);
    add_common(list, invocation.common).required = true;
    return list;
}

OptionList bind_convert(Invocation& invocation) {
    auto& convert = invocation.command.emplace<ConvertArguments>();
    OptionList list;
    list.text("IN", "FILE", convert.from, "BioRECIPE table, .bnet or SBML-qual").required = true;
    list.text("OUT", "FILE", convert.to,
              "Ends with .xlsx, .csv, .tsv, .bnet, .sbml, .bnd (MaBoSS), .sif or .graphml")
        .required = true;
    add_scenario(list, convert.scenario, "The start state to keep, for formats that hold one");
    add_common(list, invocation.common).help = "Folder that OUT is relative to";
    return list;
}

constexpr std::array<CommandKind, 5> kinds{{
    {"extend", "Add literature events to a model until it meets its properties",
     "--model model.xlsx --events events.csv --properties properties.tsv -o out", bind_extend},
    {"check", "Measure how often a model meets its properties",
     "--model model.xlsx --formula 'G[900,1000](ERK==1)' --scenario 1", bind_check},
    {"simulate", "Follow a model's levels over time, and list the states that it ends in",
     "--model model.bnet --pin AKT=0 --steps 2000 -o out", bind_simulate},
    {"screen", "Rank knock-outs and over-expressions by their effect on the properties",
     "--model model.xlsx --properties properties.tsv --order 2 -o out", bind_screen},
    {"convert", "Write a model in another format", "model.xlsx model.sbml", bind_convert},
}};

}  // namespace

std::span<const CommandKind> command_kinds() {
    return kinds;
}

const CommandKind& command_named(std::string_view name) {
    const auto* found = std::ranges::find(kinds, lower_case(name), &CommandKind::name);
    if (found != kinds.end()) return *found;
    const auto names =
        mapped(kinds, [](const CommandKind& kind) { return std::string(kind.name); });
    throw InputError(
        fmt::format("{} is no command; did you mean '{}'?", excerpt(name), nearest(name, names)));
}

Invocation invocation_of(const CommandKind& kind, const std::vector<GivenOption>& given) {
    Invocation invocation;
    auto options = kind.bind(invocation).apply(given);
    invocation.common.provenance = {std::string(kind.name), TUTTI_VERSION, invocation.common.seed,
                                    std::move(options)};
    return invocation;
}

OptionList bind_run(RunArguments& arguments) {
    OptionList list;
    list.text("CONFIG", "FILE", arguments.configuration,
              "TOML file with a command, its options and perhaps a [scan]")
        .required = true;
    list.flag("--dry-run", arguments.dry_run,
              "Check all inputs and estimate the work, without doing it");
    list.add("--part", "I/N", "Do only the I-th of N parts of a scan, as one task of an array",
             [&](const std::string& text) {
                 const auto numbers = mapped(split(text, "/"), [](std::string_view one) {
                     return parse_count(one).value_or(0);
                 });
                 if (numbers.size() != 2 || numbers[0] < 1 || numbers[0] > numbers[1]) {
                     throw InputError("write it as 3/8, counting from 1");
                 }
                 arguments.part = numbers[0];
                 arguments.parts = numbers[1];
             });
    list.count("--merge", arguments.merge, 1, 1'000'000,
               "Make the table of a scan that was done in this many parts");
    add_common(list, arguments.common);
    return list;
}

RunArguments run_arguments_of(const std::vector<GivenOption>& given) {
    RunArguments arguments;
    bind_run(arguments).apply(given);
    // The options that all commands share override the file's; a command ignores keys not its own.
    arguments.overrides = given;
    return arguments;
}

}  // namespace tutti
