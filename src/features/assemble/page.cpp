#include <fmt/core.h>

#include "base/core/text.hpp"
#include "features/assemble/page.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"

#include <filesystem>

namespace tutti {
namespace {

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

std::string assemble_method(const RecordedOptions& option) {
    return fmt::format(
        "Statements were {}merged, linked by refinement and scored with the belief model '{}', "
        "following INDRA (Bachman et al., Mol. Syst. Biol. 2023).",
        option("plain") == "true" ? "" : "filtered, ",
        std::filesystem::path(option("belief")).filename().string());
}

}  // namespace

PageKind assemble_page() {
    return {"Assembled knowledge", show_assembly, assemble_method};
}

}  // namespace tutti
