#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/core/text.hpp"
#include "features/common/model_figures.hpp"
#include "features/extend/page.hpp"
#include "output/report/page.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_edges_explained = 25;

std::string edge_text(const TableRow& edge) {
    return fmt::format("{} {} {}", edge.text("regulator"),
                       edge.text("sign") == "positive" ? "activates" : "inhibits",
                       edge.text("target"));
}

void explain_edge(Page& page, const TableRow& edge, const TableView& evidence) {
    page.subsection(edge_text(edge));
    const auto own =
        evidence.where([&](const TableRow& row) { return edge_text(row) == edge_text(edge); });
    const auto without = edge.number("error_without");
    page.facts(
        {{"Needed for", edge.text("needed_for")},
         {"Average error without it", std::isnan(without) ? "" : fmt::format("{:.3f}", without)},
         {"Enters the rule", edge.text("join") == "AND" ? "as a requirement (AND)" : ""},
         {"Assumes that", edge.text("assumption")},
         {"Would serve as well", edge.text("alternatives")},
         {"Evidence", own.empty() ? "The events give no sentence." : ""}});
    page.table(own, {"sentence", "paper", "source", "belief", "statement"});
    // A list may give several papers and sentences without saying which go together.
    if (own.where("paper", "").size() == own.size() && !edge.text("papers").empty()) {
        page.table(TableView(*edge.table).where([&](const TableRow& row) {
            return row.index == edge.index;
        }),
                   {"papers"});
    }
}

void show_edges(Page& page, const Results& results) {
    const TableView edges(results, "added_edges");
    if (edges.empty()) return;
    page.section(
        "Added edges",
        "Each with the properties that need it, and the evidence for it. A model that fits is not "
        "thereby right: read the sentences, and weigh the alternatives.");
    if (edges.size() > most_edges_explained) {
        page.table(edges, {"regulator", "target", "sign", "join", "reports", "papers", "needed_for",
                           "sentences"});
        return;
    }
    const TableView evidence(results, "edge_evidence");
    for (const auto& edge : edges) explain_edge(page, edge, evidence);
}

void show_properties(Page& page, const TableView& properties) {
    if (properties.empty()) return;
    page.section("Properties");
    const bool too_many = properties.size() > most_properties_drawn;
    const auto drawn =
        properties
            .highest_first([&](const TableRow& row) {
                return too_many ? row.number("error_before") + row.number("error_after") : 0;
            })
            .first(most_properties_drawn);
    auto before = probabilities_in(drawn, "_before", "before");
    before.colour = grey;
    before.hollow = true;
    show_probabilities(
        page, drawn, {before, probabilities_in(drawn, "_after", "after")},
        fmt::format("How often {} holds, with 95% intervals, from runs that had no part in "
                    "choosing the edges.",
                    too_many ? "each of the properties of greatest error" : "each property"));
    page.table(properties, {"name", "formula", "scenario", "perturbations", "start", "goal",
                            "probability_before", "probability_after", "verdict_after", "met"});
    page.table_section("Unmet properties", {}, properties.where("met", "no"),
                       {"name", "formula", "goal", "probability_after", "why_unmet"});
    page.table_section(
        "Met only at first",
        "These hold by how runs begin, and are lost later. G[from,to] asks for a lasting level.",
        properties.where("only_transient", "yes"), {"name", "formula"});
}

void show_front(Page& page, const TableView& front) {
    if (front.size() < 2) return;
    page.section("Edges against error");
    const auto chosen = front.where("chosen", "yes");
    page.figure(
        "front",
        draw_with_legend({{.title = "edges added", .whole_numbers = true},
                          {"average error", 0},
                          {{"best model of each size", front.numbers("edge_count"),
                            front.numbers("average_error")},
                           {"chosen", chosen.numbers("edge_count"), chosen.numbers("average_error"),
                            vermilion, Series::Look::dots}}}),
        "What each further edge buys. These models are in front_models.zip.");
    page.table(front, {"edge_count", "average_error", "chosen", "edges"});
}

void show_events(Page& page, const Results& results) {
    page.table_section(
        "Uncertain name matches",
        "These names were matched by more than their spelling, or fit several elements. Settle any "
        "that are wrong with --names.",
        TableView(results, "name_matches")
            .where([](const TableRow& row) {
                return !row.text("also_fits").empty() ||
                       is_one_of(row.text("matched_by"), {"id", "synonym", "family"});
            })
            .highest_first([](const TableRow& row) { return row.number("mentions"); }));
    const auto events = TableView(results, "matched_events").highest_first([](const TableRow& row) {
        return row.number("support");
    });
    page.table_section("Contradictions", "The model has these edges with the other sign.",
                       events.where("standing", "contradiction"),
                       {"regulator", "target", "sign", "reports", "papers", "sentences"});
    page.table_section(
        "All reported edges", "The events in the model's terms, the best supported first.", events,
        {"regulator", "target", "sign", "category", "outvoted", "support", "papers"});
    page.table_section("Skipped events", {}, TableView(results, "skipped_events"));
}

void show_extension(Page& page, const Results& results) {
    show_edges(page, results);
    show_properties(page, TableView(results, "property_results"));
    show_front(page, TableView(results, "front"));
    if (const TableView edges(results, "network"); !edges.empty()) {
        page.section("Network");
        show_network(page, edges);
    }
    if (const TableView points(results, "plotted_courses"); !points.empty()) {
        page.section("Time courses");
        page.figure("time_courses", course_panels(points),
                    "Mean levels with 95% bands, for the elements of the properties that changed "
                    "most or are furthest from their goals.");
    }
    page.table_section("Cross-validation",
                       "Edges chosen on some of the properties, and judged on the rest.",
                       TableView(results, "cross_validation"));
    page.table_section("Against the gold model", {}, TableView(results, "gold_comparison"));
    show_events(page, results);
}

std::string extension_method(const RecordedOptions& option) {
    static const std::map<std::string, std::string_view> methods{
        {"search",
         "a beam search with edge swaps and a genetic breeding phase, which weighs the average "
         "error against the number and support of the edges"},
        {"accordion", "ACCORDION's clustering (Ahmed et al., Front. Syst. Biol. 2024)"},
        {"clarinet", "CLARINET's collaboration graph (Ahmed et al., Bioinformatics Advances 2021)"},
        {"layered", "layers around the model (Liang et al. 2017)"},
        {"genetic", "a genetic algorithm (after Sayed et al. 2018)"}};
    const auto method = methods.find(option("method"));
    auto text = fmt::format(
        "Events were matched to the model's elements by name and id, and edges were chosen by {}. ",
        method != methods.end() ? method->second : "each of the scanned methods");
    if (option("properties").empty()) return text;
    return text + checking_method(option) + "The reported runs had no part in the choice. " +
           simulation_method(option);
}

}  // namespace

PageKind extend_page() {
    return {"Model extension", show_extension, extension_method};
}

}  // namespace tutti
