#include <fmt/core.h>

#include "base/core/text.hpp"
#include "features/mine/page.hpp"
#include "features/mine/search/notation.hpp"
#include "output/report/diagram.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"
#include "output/report/report.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using Head = Diagram::Head;

constexpr std::size_t most_pictures = 36;

Diagram::Node node_for(const std::string& label) {
    const auto kind = label.substr(0, label.find(':'));
    const auto term = label.substr(std::min(kind.size() + 1, label.size()));
    if (is_one_of(kind, {mining::reaction_label, "R"})) {
        return {term, Diagram::Shape::process, {sky.tint(0.6), grey}};
    }
    const bool standard = is_one_of(kind, {mining::species_label, mining::element_label, "S", "E"});
    return {standard ? term : label, Diagram::Shape::entity, {orange.tint(0.25), grey}};
}

Diagram::Arc arc_for(const mining::LabelledEdge& edge, const std::string& label, bool directed) {
    Diagram::Arc arc{edge.from, edge.to};
    if (label == mining::reactant_label || !directed) {
        arc.head = Head::none;
    } else if (label == mining::modifier_label) {
        arc.head = Head::diamond;
    } else if (label == "negative") {
        arc.head = Head::bar;
    }
    const bool told_by_head = is_one_of(label, {mining::reactant_label, mining::product_label,
                                                mining::modifier_label, "positive", "negative"});
    if (!told_by_head && label != mining::blank_label) arc.label = label;
    return arc;
}

Svg picture_of(const TableRow& row, const std::string& title, const std::string& remark) {
    mining::Collection labels;
    const auto edges = row.text("edges");
    const auto graph = mining::parse_pattern(row.text("nodes") + ';' + edges, labels);
    const bool directed = edges.find('>') < edges.find(':');
    const auto picture = draw(
        Diagram{mapped(graph.nodes,
                       [&](mining::Label label) { return node_for(labels.node_labels[label]); }),
                mapped(graph.edges, [&](const mining::LabelledEdge& edge) {
                    return arc_for(edge, labels.edge_labels[edge.label], directed);
                })});

    const auto heading = shortened(title, 24);
    Svg card({std::max({picture.size().x + 8, text_width(heading) + 24, page_width / 8}),
              picture.size().y + 56});
    card.text({8, 14}, heading, {.bold = true});
    card.text({8, 30}, remark, {.size = 11});
    card.place({0, 38}, picture);
    return card;
}

Svg pattern_picture(const TableRow& pattern) {
    return picture_of(pattern, 'P' + pattern.text("pattern"), "support " + pattern.text("support"));
}

void show_patterns(Page& page, const Results& results) {
    const TableView patterns(results, "patterns");
    const auto with_edges =
        patterns.where([](const TableRow& row) { return row.number("edge_count") > 0; });
    if (!with_edges.empty()) {
        page.section("The commonest patterns");
        page.figure("patterns",
                    flowed(mapped(with_edges.first(most_pictures), pattern_picture), page_width),
                    "Rounded boxes are species or elements, and squares reactions. A plain line "
                    "leads from a reactant, an arrow to a product, "
                    "and a diamond from a modifier; a bar inhibits. tutti report --pictures draws "
                    "any others.");
    }
    page.table_section(
        "All patterns",
        "Nodes count from 0. In edges, r is a reactant, p a product and m a modifier.", patterns);
    if (const TableView sizes(results, "sizes"); sizes.size() > 2) {
        page.figure("sizes",
                    draw(Chart{{.title = "edges", .whole_numbers = true},
                               {.title = "patterns", .low = 0, .whole_numbers = true},
                               {{"", sizes.numbers("edge_count"), sizes.numbers("patterns")}}}),
                    "How many patterns there are of each size.");
    }
    page.table_section("Examples",
                       "One occurrence of each of the first patterns, by the model's own names.",
                       TableView(results, "examples"));
}

void show_queries(Page& page, const Results& results) {
    const TableView queries(results, "queries");
    if (queries.empty()) return;
    page.section("Queries");
    page.figure(
        "queries",
        flowed(mapped(queries.first(most_pictures),
                      [](const TableRow& query) {
                          return picture_of(
                              query, query.text("query"),
                              "in " + counted(static_cast<std::uint64_t>(query.number("models")),
                                              "model"));
                      }),
               page_width),
        "The patterns asked for. An edge marked * may be of any kind.");
    page.table(queries);
    page.table(TableView(results, "occurrences"));
}

void show_mining(Page& page, const Results& results) {
    page.table_section("Files that could not be read", {}, TableView(results, "skipped"));
    show_queries(page, results);
    show_patterns(page, results);
    page.section("The collection");
    page.facts(TableView(results, "key_figures"));
    page.table(TableView(results, "models"));
    page.table_section("Reaction classes",
                       "Reactions by their numbers of reactants, products and modifiers.",
                       TableView(results, "reaction_classes"));
    page.table_section("Similar models", "By the tf-idf similarity of their pattern counts.",
                       TableView(results, "neighbours"));
}

std::string mine_method(const RecordedOptions& option) {
    return fmt::format(
        "Connected subgraphs with a support of at least {} were enumerated exactly, by gSpan's "
        "minimum DFS codes (Yan and Han).",
        option("min-support", "1"));
}

}  // namespace

OutputFile pattern_pictures(const Results& results, std::size_t count) {
    const TableView patterns(results, "patterns");
    if (patterns.empty()) {
        throw InputError({"--pictures"}, "these results hold no patterns; leave this out");
    }
    return file_holding("pattern_pictures.zip",
                        zip(mapped(patterns.first(count), [](const TableRow& pattern) {
                            return InputFile{fmt::format("P{}.svg", pattern.text("pattern")),
                                             pattern_picture(pattern).root().bytes()};
                        })));
}

PageKind mine_page() {
    return {"Frequent patterns", show_mining, mine_method};
}

}  // namespace tutti
