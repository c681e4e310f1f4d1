#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "features/assemble/assembler.hpp"
#include "features/assemble/page.hpp"
#include "features/common/belief_inputs.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/printing.hpp"
#include "features/common/statement_inputs.hpp"
#include "output/output_folder.hpp"
#include "output/table_view.hpp"
#include "tutti/assemble.hpp"

namespace tutti {
namespace {

using Missing = ByStep<std::string_view>;

std::vector<Step> steps_named(const char* option, const std::vector<std::string>& lists) {
    const std::vector<std::string> names(step_names.begin(), step_names.end());
    const auto list = lower_case(joined(lists, ","));
    return mapped(split(list, ", "), [&](std::string_view name) {
        const auto found = std::ranges::find(names, name);
        if (found != names.end()) return static_cast<Step>(found - names.begin());
        throw InputError({option}, fmt::format("{} is no step; did you mean '{}'?", excerpt(name),
                                               nearest(name, names)));
    });
}

/// A step that was asked for by name must run; one that is only usual may be left out.
ByStep<bool> choose_steps(const AssembleOptions& arguments, const Ontology& ontology,
                          Missing& missing) {
    auto steps = arguments.plain ? plain_steps() : paper_steps();
    steps[Step::curations] = !arguments.curations.empty();
    steps[Step::min_belief] = arguments.min_belief > 0;
    for (const auto step : steps_named("--skip", arguments.skipped)) steps[step] = false;
    for (const auto step : all_steps) {
        if (steps[step]) missing[step] = missing_for(step, ontology);
        if (!missing[step].empty()) steps[step] = false;
    }
    for (const auto step : steps_named("--also", arguments.added)) {
        const auto lacking = missing_for(step, ontology);
        if (!lacking.empty() && step != Step::grounded && step != Step::genes) {
            throw InputError({"--also"},
                             fmt::format("{} needs {}; give --resources", name_of(step), lacking));
        }
        steps[step] = true;
        missing[step] = {};
    }
    return steps;
}

std::vector<std::string> left_out(const Missing& missing) {
    std::vector<std::string> names;
    for (const auto step : all_steps) {
        if (!missing[step].empty()) names.emplace_back(name_of(step));
    }
    return names;
}

std::string count_text(double count) {
    return with_commas(static_cast<std::uint64_t>(count));
}

/// What the reader of the results could otherwise miss.
std::string notes_on(const AssemblyTask& task, const Missing& missing, const Results& results) {
    std::string notes;
    if (const auto names = left_out(missing); !names.empty()) {
        notes += fmt::format("\nLeft out for want of --resources: {}.", joined(names, ", "));
    }
    if (task.rules.steps[Step::refinements] && task.ontology[Ontology::Part::parents].empty()) {
        notes += "\nWithout --resources, no gene is linked to its family.";
    }
    auto sources = TableView(results, "sources").texts("source");
    std::erase_if(sources,
                  [&](const std::string& source) { return task.model.laws.contains(source); });
    if (!sources.empty()) {
        std::ranges::replace(sources, std::string(), std::string("(unnamed)"));
        notes +=
            fmt::format("\nScored like a typical reader, for want of error rates of their own: {}.",
                        on_one_line(shortened(joined(sources, ", "), 200)));
    }
    return notes.empty() ? notes : notes + '\n';
}

std::string summary_of(const AssemblyTask& task, const Missing& missing, const Results& results) {
    std::string text = results.answer + "\n\nSteps:\n";
    Rows rows;
    for (const auto& row : TableView(results, "steps").where("left_out_for_want_of", "")) {
        rows.push_back(
            {row.text("step"), count_text(row.number("statements_in")) + " in",
             count_text(row.number("statements_out")) + " out",
             row.number("changed") > 0 ? count_text(row.number("changed")) + " changed" : ""});
    }
    text += aligned(rows);
    rows.clear();
    for (const auto& row : TableView(results, "rejection_reasons")) {
        rows.push_back({count_text(row.number("records")), on_one_line(row.text("reason"))});
    }
    return text + section("Rejected, and listed in rejected.tsv", rows) +
           notes_on(task, missing, results) +
           fmt::format(
               "\nWrote statements.jsonl, statements.tsv, interactions.csv and network.sif in "
               "{}.\n",
               task.folder.string());
}

Json json_of(const AssemblyReport& report, const Missing& missing, const Results& results) {
    const auto totals = totals_of(report);
    auto steps = Json::array();
    for (const auto& row : TableView(results, "steps").where("left_out_for_want_of", "")) {
        const auto count = [&](std::string_view column) {
            return static_cast<std::uint64_t>(row.number(column));
        };
        steps.push_back({{"step", row.text("step")},
                         {"in", count("statements_in")},
                         {"out", count("statements_out")},
                         {"changed", count("changed")}});
    }
    return Json({{"raw", report.raw},
                 {"rejected", totals.rejected},
                 {"unique", totals.unique},
                 {"refinements", report.assembly.refinements.size()},
                 {"top_level", totals.top_level},
                 {"belief_sum", totals.belief_sum},
                 {"belief_model", report.belief_model},
                 {"mentions", totals.mentions},
                 {"contradictions", report.assembly.contradictions.size()},
                 {"steps", steps},
                 {"left_out", left_out(missing)}});
}

std::string signed_sif(const Results& results) {
    std::string text;
    for (const auto& row : TableView(results, "signed_edges")) {
        text += delimited_line(
            {as_plain_text(row.text("source")), row.text("sign") == "positive" ? "1" : "-1",
             as_plain_text(row.text("target"))},
            '\t');
    }
    return text;
}

void write_rejections(const std::vector<Rejection>& rejections, const Sink& sink) {
    sink("file\tline\treason\n");
    for (const auto& [file, line, reason] : rejections) {
        sink(delimited_line({as_plain_text(file), std::to_string(line), as_plain_text(reason)},
                            '\t'));
    }
}

Product run_assembly(Workers& workers, const AssemblyTask& task, const Missing& missing,
                     const Provenance& provenance) {
    const auto assembler = std::make_shared<Assembler>(workers, task);
    auto results = assembly_results(provenance, assembler->report(), missing);
    Product product{summary_of(task, missing, results),
                    json_of(assembler->report(), missing, results)};
    product.warnings = assembler->notes();
    if (!assembler->rejections().empty()) {
        product.warnings.push_back(rejection_warning(assembler->rejections()));
    }
    product.files = {
        {"statements.jsonl", [=](const Sink& sink) { assembler->write_statements(sink); }},
        {"interactions.csv", [=](const Sink& sink) { assembler->write_interactions(sink); }},
        {"rejected.tsv",
         [=](const Sink& sink) { write_rejections(assembler->rejections(), sink); }},
        file_holding("network.sif", signed_sif(results))};
    product.results = std::move(results);
    return product;
}

Plan prepare(Inputs inputs, const CommonArguments& common, const AssembleOptions& arguments) {
    AssemblyTask task;
    Missing missing;
    task.resource_paths = arguments.resources;
    task.ontology = load_resources(inputs, arguments.resources);
    task.rules = {choose_steps(arguments, task.ontology, missing),
                  load_curations(inputs, arguments.curations).judgements};
    if (!arguments.curations.empty() && task.rules.judgements.empty()) {
        throw InputError({"--curations"}, "no statement is named by its hash; add a column 'hash'");
    }
    task.model = load_belief_model(inputs, arguments.belief);
    task.min_belief = task.rules.steps[Step::min_belief] ? arguments.min_belief : 0;
    task.encoding = inputs.encoding;
    task.traces = arguments.trace;
    task.folder = common.output.value();
    task.files = statement_files(inputs, "statements", arguments.inputs);

    constexpr double seconds_per_byte = 2e-8;
    double bytes = 0;
    for (const auto& group : task.files) {
        for (const auto& file : group) {
            if (!std::filesystem::is_regular_file(file)) {
                throw InputError({file}, "is read twice, and so must be a file, not a pipe");
            }
            bytes += static_cast<double>(std::filesystem::file_size(file));
        }
    }
    return {inputs.provenance, common.output,
            [=, provenance = inputs.provenance](Workers& workers) {
                return run_assembly(workers, task, missing, provenance);
            },
            bytes * seconds_per_byte};
}

OptionList bind_assemble(Invocation& invocation) {
    auto& arguments = invocation.hold(prepare);
    OptionList list;
    list.texts("INPUT", "FILE", arguments.inputs,
               "INDRA JSON, Reach FRIES, SIGNOR, TRRUST, BioGRID, SIF or BioRECIPE; or folders or "
               "archives of them")
        .required = true;
    add_resources(list, arguments.resources, "to ground, check and link genes");
    list.flag("--plain", arguments.plain, "Only merge, link and score the statements as given");
    list.texts(
        "--skip", "STEP", arguments.skipped,
        "Leave out: hypotheses, grounding, ambiguity, grounded, genes (which drops chemicals and "
        "processes), human, sites, duplicates, refinements or contradictions");
    list.texts("--also", "STEP", arguments.added,
               "Add a step that --plain leaves out, or drop: negations, partners (instead of their "
               "statements), families, indirect, or all but the top-level");
    list.text("--belief", "NAME|FILE", arguments.belief, belief_choices);
    list.texts("--curations", "FILE", arguments.curations,
               "Verdicts on statements: drop the wrong, believe the correct");
    list.number("--min-belief", arguments.min_belief, 0, 1, "Drop statements of lower belief");
    list.flag("--trace", arguments.trace, "List what became of each statement in fates.tsv");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature assemble_feature() {
    return {.name = "assemble",
            .purpose = "Merge raw statements into unique ones, link them and score their belief",
            .example = "reading/ signor.tsv --resources resources -o out",
            .bind = bind_assemble,
            .jobs = Assembler::job_kinds(),
            .files =
                "statements.jsonl interactions.csv network.sif rejected.tsv statements.tsv "
                "signed_edges.tsv refinements.tsv contradictions.tsv ambiguous_names.tsv fates.tsv "
                "steps.tsv steps.svg beliefs.svg types.svg",
            .page = assemble_page()};
}

Result assemble(const Context& context, const AssembleOptions& options,
                const CommonOptions& common) {
    return call_with(context, assemble_feature(), options, common);
}

}  // namespace tutti
