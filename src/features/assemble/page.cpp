#include <fmt/core.h>

#include "output/report/pages.hpp"
#include "output/report/plots.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

/// A bar for each of the highest values of a column.
Svg highest_bars(const TableView& rows, const std::string& label, const std::string& value) {
    const auto drawn =
        rows.highest_first([&](const TableRow& row) { return row.number(value); }).first(20);
    return bar_plot(drawn.texts(label), drawn.numbers(value));
}

}  // namespace

void show_reading(Page& page, const Results& results) {
    page.table_section("Papers that could not be read", {}, TableView(results, "failures"));
    page.table_section("Events",
                       "As they were found, in the order of the papers. A machine misreads some "
                       "sentences: check those that matter.",
                       TableView(results, "event_mentions"),
                       {"event", "sentence", "paper", "negated", "hypothesis"});
    if (const TableView types(results, "event_types"); !types.empty()) {
        page.section("Types and rules");
        page.figure("event_types", highest_bars(types, "type", "events"), "Events by type.");
        page.table(TableView(results, "event_rules"));
    }
    page.table_section("Papers", {}, TableView(results, "papers"));
}

void show_assembly(Page& page, const Results& results) {
    page.table_section(
        "Statements",
        "The most believed first. Belief counts the evidence of more specific statements too.",
        TableView(results, "statements"),
        {"statement", "belief", "mentions", "papers", "sources", "type", "hash"});
    const TableView steps(results, "steps");
    page.section("From raw to assembled");
    page.figure("steps", bar_plot(steps.texts("step"), steps.numbers("statements_out")),
                "The statements left after each step.");
    page.table(steps);
    page.facts(TableView(results, "key_figures"));

    const TableView beliefs(results, "belief_bins");
    page.section("Belief and sources");
    page.figure("beliefs",
                bar_plot(mapped(beliefs,
                                [](const TableRow& bin) {
                                    return fmt::format("from {:.2f}", bin.number("belief_from"));
                                }),
                         beliefs.numbers("statements")),
                "Statements by belief.");
    page.table(TableView(results, "sources"));
    page.figure("types", highest_bars(TableView(results, "types"), "type", "statements"),
                "Statements by type.");
    page.table_section(
        "Contradictions", {}, TableView(results, "contradictions"),
        {"positive_statement", "positive_belief", "negative_statement", "negative_belief"});
    page.table_section("Ambiguous names",
                       "Short names with several meanings: resolved from a definition in the "
                       "evidence, or else flagged.",
                       TableView(results, "ambiguous_names"));
    page.table_section("Rejected records", "Each is listed in rejected.tsv.",
                       TableView(results, "rejection_reasons"));
}

void show_resources(Page& page, const Results& results) {
    page.table_section("What the bundle holds",
                       "Assembly leaves out the steps whose parts have no entries.",
                       TableView(results, "parts"));
}

}  // namespace tutti
