#include "features/extend/event_tables.hpp"

#include <array>

#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "features/extend/method/edge_choice.hpp"

namespace tutti {
namespace {

constexpr auto standing_names =
    enum_names<Standing>({{Standing::novel, "novel"},
                          {Standing::known, "known"},
                          {Standing::contradiction, "contradiction"},
                          {Standing::self_regulation, "self-regulation"},
                          {Standing::into_truth_table, "into a truth table"},
                          {Standing::unnamed, "unnamed"}});

ResultTable name_matches(const EventGraph& graph) {
    const auto& matches = graph.matches;
    const auto variable_of = [&](ElementId id) { return graph.family[id].variable; };
    ResultTable table{"name_matches"};
    table.add("name", matches, [](const NameMatch& match) { return match.entity.name; });
    table.add("id", matches, [](const NameMatch& match) { return match.entity.id; });
    table.add("variable", matches,
              [&](const NameMatch& match) { return variable_of(match.element); });
    table.add("matched_by", matches, [](const NameMatch& match) { return name_of(match.by); });
    table.add("also_fits", matches, [&](const NameMatch& match) {
        return joined(mapped(match.rivals, variable_of), ", ");
    });
    table.add("mentions", matches, [](const NameMatch& match) { return match.mentions; });
    return table;
}

ResultTable skipped_events(std::span<const SkippedEvent> skipped) {
    ResultTable table{"skipped_events"};
    table.add("file", skipped, [](const SkippedEvent& event) { return event.place.file; });
    table.add("row", skipped, [](const SkippedEvent& event) { return event.place.row; });
    table.add("regulator", skipped, [](const SkippedEvent& event) { return event.regulator; });
    table.add("regulated", skipped, [](const SkippedEvent& event) { return event.regulated; });
    table.add("reason", skipped, [](const SkippedEvent& event) { return event.reason; });
    return table;
}

ResultTable element_clusters(const ModelFamily& family, std::span<const Cluster> clusters) {
    ResultTable table{"clusters"};
    table.add("cluster", indices(clusters.size()), [](std::size_t i) { return i + 1; });
    table.add("elements", clusters, [&](const Cluster& cluster) {
        return joined(
            mapped(cluster, [&](std::size_t id) { return family[ElementId(id)].variable; }), ", ");
    });
    return table;
}

ResultTable event_clusters(std::span<const EventCluster> clusters) {
    ResultTable table{"clusters"};
    table.add("cluster", indices(clusters.size()), [](std::size_t i) { return i + 1; });
    table.add("rank", clusters, [](const EventCluster& one) { return one.rank; });
    table.add("selected", clusters, [](const EventCluster& one) { return one.selected; });
    table.add("events", clusters, [](const EventCluster& one) { return one.events.size(); });
    table.add("mean_fc", clusters,
              [](const EventCluster& one) { return one.mean_frequency_class; });
    table.add("mean_if", clusters,
              [](const EventCluster& one) { return one.mean_inverse_frequency; });
    table.add("node_overlap", clusters, [](const EventCluster& one) { return one.node_overlap; });
    table.add("on_return_path", clusters,
              [](const EventCluster& one) { return one.on_return_path; });
    return table;
}

void add_collaboration(ResultTable& table, std::span<const EventStanding> events) {
    table.add("degree", events, [](const EventStanding& one) { return one.degree; });
    table.add("frequency_class", events, [](const EventStanding& one) {
        return one.frequency_class ? *one.frequency_class : no_number;
    });
    table.add("kept", events, [](const EventStanding& one) { return one.kept; });
    table.add("cluster", events,
              [](const EventStanding& one) { return one.cluster ? *one.cluster + 1 : 0; });
    table.add("on_return_path", events,
              [](const EventStanding& one) { return one.on_return_path; });
}

}  // namespace

ResultTable link_table(std::string name, const ModelFamily& family, std::span<const Link> links) {
    ResultTable table{std::move(name)};
    table.add("regulator", links,
              [&](const Link& link) { return family[link.edge.regulator].variable; });
    table.add("target", links, [&](const Link& link) { return family[link.edge.target].variable; });
    table.add("sign", links, [](const Link& link) { return name_of(link.edge.sign); });
    table.add("standing", links, [](const Link& link) {
        return standing_names.at(static_cast<std::size_t>(link.standing));
    });
    table.add("category", links, [](const Link& link) { return name_of(category_of(link.kind)); });
    table.add("class", links, [](const Link& link) { return name_of(link.kind); });
    table.add("reports", links, [](const Link& link) { return link.reports; });
    table.add("support", links, [](const Link& link) { return link.support(); });
    table.add("papers", links, [](const Link& link) { return joined(link.papers, ", "); });
    table.add("sentences", links,
              [](const Link& link) { return joined(link.sentences, " ++++ "); });
    return table;
}

std::vector<ResultTable> event_tables(const EventGraph& graph,
                                      std::span<const SkippedEvent> skipped,
                                      const Selection& selection) {
    const auto& collaboration = selection.collaboration;
    std::vector<ResultTable> tables;
    auto& links = tables.emplace_back(link_table("matched_events", graph.family, graph.links));
    links.add("outvoted", graph.links, [&](const Link& link) { return is_outvoted(graph, link); });
    if (collaboration) add_collaboration(links, collaboration->events);
    tables.push_back(name_matches(graph));
    tables.push_back(skipped_events(skipped));
    tables.push_back(collaboration ? event_clusters(collaboration->clusters)
                                   : element_clusters(graph.family, selection.clusters));
    return tables;
}

}  // namespace tutti
