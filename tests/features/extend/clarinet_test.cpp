#include <cmath>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/dates.hpp"
#include "base/table/delimited.hpp"
#include "base/table/table.hpp"
#include "features/extend/method/collaboration.hpp"
#include "features/extend/method/gold.hpp"
#include "knowledge/io/event_file.hpp"
#include "model/io/model_file.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

EventGraph graph_of_case(const std::string& study) {
    const auto folder = reference("literature/clarinet");
    return match_events(
        model_at(folder / ((study.starts_with("tlgl") ? "tlgl" : study) + "_baseline.xlsx")),
        read_events(file_at(folder / (study + "_events.csv"))).events, {});
}

Collaboration clustered(
    const EventGraph& graph, const std::string& profile,
    ClarinetOptions::Weight weight = ClarinetOptions::Weight::inverse_frequency) {
    const ClarinetOptions options{
        profile == "count" ? ClarinetOptions::Frequency::count : ClarinetOptions::Frequency::degree,
        weight, 2};
    auto collaboration = collaboration_graph(graph, options);
    cluster_events(collaboration, graph, options, 1);
    return collaboration;
}

std::vector<Edge> selected_edges(const EventGraph& graph, const Collaboration& collaboration) {
    std::vector<Edge> edges;
    for (const auto& cluster : collaboration.clusters) {
        for (const auto event : cluster.selected ? cluster.events : std::vector<std::size_t>{}) {
            edges.push_back(graph.links[event].edge);
        }
    }
    return edges;
}

void expect_summary(const EventGraph& graph, Record row) {
    const auto ours = clustered(graph, row["profile"]);
    std::vector<int> histogram;
    std::size_t degrees = 0;
    for (const auto& event : ours.events) {
        degrees += event.degree;
        if (!event.frequency_class) continue;
        histogram.resize(std::max<std::size_t>(histogram.size(), *event.frequency_class + 1));
        ++histogram[*event.frequency_class];
    }
    EventPair sums{0, 0, 0};
    for (const auto& pair : ours.pairs) {
        sums = {0, 0, sums.papers + pair.papers, sums.frequency_class + pair.frequency_class,
                sums.inverse_frequency + pair.inverse_frequency};
    }
    const auto number = [&](const char* column) { return std::stod(row[column]); };
    EXPECT_EQ(ours.events.size(), number("events"));
    EXPECT_EQ(degrees / 2, number("edges_before"));
    EXPECT_EQ(joined(mapped(histogram, [](int count) { return std::to_string(count); }), ","),
              row["fc_histogram"]);
    EXPECT_EQ(std::ranges::count(ours.events, true, &EventStanding::kept), number("nodes_after"));
    EXPECT_EQ(ours.pairs.size(), number("edges_after"));
    EXPECT_EQ(sums.papers, number("sum_pair"));
    EXPECT_EQ(sums.frequency_class, number("sum_fc_pa"));
    EXPECT_NEAR(sums.inverse_frequency, number("sum_if_pa"), 0.001);
    EXPECT_GE(ours.modularity, number("Q_IF_worst") - 0.001);
    if (row["Q_FC_worst"] != "NA") {
        EXPECT_GE(
            clustered(graph, row["profile"], ClarinetOptions::Weight::frequency_class).modularity,
            number("Q_FC_worst") - 0.001);
    }
    // The selection can be compared where the partition is the same.
    if (std::abs(ours.modularity - number("Q_IF_best")) < 1e-6) {
        EXPECT_EQ(selected_edges(graph, ours).size(), number("selected_events"));
    }
}

TEST(Clarinet, MeetsTheReferenceOnThePapersCases) {
    REQUIRE_REFERENCE_DATA();
    int compared = 0;
    for (auto& row : records(reference("literature/expected/summary.tsv"))) {
        if (row["profile"] == "peer") continue;  // that one follows the published program's faults
        SCOPED_TRACE(row["case"] + " " + row["profile"]);
        const auto graph = graph_of_case(row["case"]);
        expect_summary(graph, row);

        const auto ours = clustered(graph, row["profile"]);
        std::map<std::string, std::string> standings;
        for (std::size_t i = 0; i < graph.links.size(); ++i) {
            const auto& edge = graph.links[i].edge;
            standings[graph.family[edge.regulator].variable +
                      (edge.sign == Sign::positive ? "+" : "-") +
                      graph.family[edge.target].variable] =
                std::to_string(ours.events[i].degree) + (ours.events[i].kept ? " 1" : " 0");
        }
        for (auto& event : records(reference("literature/expected") / row["case"] /
                                   (row["profile"] + "_events.tsv"))) {
            ASSERT_EQ(standings[event["regulator"] + event["sign"] + event["regulated"]],
                      event["degree"] + " " + event["kept"]);
        }
        ++compared;
    }
    EXPECT_EQ(compared, 10);
}

/// The reference keeps events of "none", of "unknown" and of dates, takes "CDK1/2" for CDK12, and
/// takes an isoform's id for another protein's. We do none of that, so these are spelt to match.
std::vector<Event> events_with_every_name(const fs::path& path) {
    const Table table(file_at(path), {{"Regulator Name"}});
    std::string text;
    for (auto cells : table.own_sheet().rows) {
        cells.resize(table.end_column());
        for (const auto* header : {"Regulator Name", "Regulated Name"}) {
            auto& name = cells[table.require({header})];
            if (is_one_of(name, {"none", "unknown"})) name += '_';
            if (is_spreadsheet_date(name) || gene_key(name) != name_key(name)) {
                name = name_key(name);
            }
        }
        for (const auto* header : {"Regulator ID", "Regulated ID"}) {
            std::erase(cells[table.require({header})], '-');
        }
        text += delimited_line(cells, ',');
    }
    return read_events({"events.csv", text}).events;
}

TEST(Clarinet, MeetsTheReferenceOnLargerReadings) {
    REQUIRE_REFERENCE_DATA();
    auto rows = records(reference("literature/expected/summary_larger.tsv"));
    ASSERT_EQ(rows.size(), 8);
    for (auto& row : rows) {
        SCOPED_TRACE(row["reading"] + " " + row["profile"]);
        expect_summary(
            match_events(model_at(reference("literature/models") / row["model"]),
                         events_with_every_name(reference("literature/readings") / row["reading"]),
                         {}),
            row);
    }
}

TEST(Clarinet, ScoresItsClustersAsTheReferenceDoes) {
    REQUIRE_REFERENCE_DATA();
    const auto ours = clustered(graph_of_case("tcell"), "degree").clusters;
    auto rows = records(reference("literature/expected/tcell/degree_clusters.tsv"));
    ASSERT_EQ(ours.size(), rows.size());
    for (auto& row : rows) {
        const auto same = std::ranges::find_if(ours, [&](const EventCluster& one) {
            return std::abs(one.mean_inverse_frequency - std::stod(row["if_pa_avg"])) < 1e-6;
        });
        ASSERT_NE(same, ours.end());
        EXPECT_EQ(same->events.size(), std::stoul(row["events"]));
        EXPECT_NEAR(same->mean_frequency_class, std::stod(row["fc_pa_avg"]), 1e-6);
        EXPECT_NEAR(100 * same->node_overlap, std::stod(row["node_overlap"]), 1e-4);
        EXPECT_EQ(same->selected, row["by_literature"] == "1" || row["by_model"] == "1");
    }
}

TEST(Gold, GivesTheReferencePrecisionAndRecall) {
    REQUIRE_REFERENCE_DATA();
    int compared = 0;
    for (auto& row : records(reference("literature/expected/precision_recall.tsv"))) {
        if (!row["selection"].ends_with(":rule9") || row["selection"].starts_with("peer")) continue;
        SCOPED_TRACE(row["case"] + " " + row["selection"]);
        const auto graph = graph_of_case(row["case"]);
        const auto selected =
            selected_edges(graph, clustered(graph, std::string(split(row["selection"], ":")[0])));
        const auto gold =
            reference("literature/gold") /
            ((row["case"].starts_with("tlgl") ? "tlgl" : row["case"]) + "_gold_edges.tsv");
        const auto [events, entities] =
            compare_with_gold(graph, selected, model_of_edges(read_events(file_at(gold)).events));
        EXPECT_THAT((std::array{events.selected, events.correct, events.findable, entities.selected,
                                entities.correct, entities.findable}),
                    ElementsAre(std::stoul(row["events"]), std::stoul(row["true_events"]),
                                std::stoul(row["gold_events_in_input"]),
                                std::stoul(row["entities"]), std::stoul(row["true_entities"]),
                                std::stoul(row["gold_entities_in_input"])));
        ++compared;
    }
    EXPECT_EQ(compared, 10);
}

}  // namespace
}  // namespace tutti::testing
