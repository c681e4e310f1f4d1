#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "results/property_table.hpp"
#include "tutti/extend/edge_groups.hpp"
#include "tutti/results/tables.hpp"

namespace tutti {
namespace {

// In the order of the enumerators.
constexpr std::array standing_names{"novel", "known", "contradiction", "self-regulation",
                                    "into a truth table"};
constexpr std::array match_names{"variable", "element name", "id", "nothing (new element)"};
constexpr std::array fate_names{"no gain (SPRT)", "outscored", "chosen"};

const char* name_in(const auto& names, auto enumerator) {
    return names.at(static_cast<std::size_t>(enumerator));
}

ResultTable link_table(std::string name, const ModelFamily& family, std::span<const Link> links) {
    ResultTable table{std::move(name)};
    table.add("regulator", links,
              [&](const Link& link) { return family[link.edge.regulator].variable; });
    table.add("target", links, [&](const Link& link) { return family[link.edge.target].variable; });
    table.add("sign", links, [](const Link& link) { return name_of(link.edge.sign); });
    table.add("standing", links,
              [](const Link& link) { return name_in(standing_names, link.standing); });
    table.add("reports", links, [](const Link& link) { return link.reports; });
    table.add("papers", links,
              [](const Link& link) { return fmt::format("{}", fmt::join(link.papers, ", ")); });
    return table;
}

ResultTable added_edges(const EventGraph& graph, const Extension& edges) {
    auto table = link_table("added_edges", graph.family,
                            mapped(edges, [&](const Edge& edge) { return graph.link_of(edge); }));
    table.add("join", edges,
              [](const Edge& edge) { return edge.join == Join::by_or ? "OR" : "AND"; });
    const auto inputs = new_inputs(graph.family, edges);
    table.add("assumption", edges, [&](const Edge& edge) {
        const bool assumed = std::ranges::binary_search(inputs, edge.regulator);
        return assumed ? graph.family[edge.regulator].variable + " is present" : "";
    });
    return table;
}

ResultTable name_matches(const EventGraph& graph) {
    const auto& matches = graph.matches;
    ResultTable table{"name_matches"};
    table.add("name", matches, [](const NameMatch& match) { return match.entity.name; });
    table.add("id", matches, [](const NameMatch& match) { return match.entity.id; });
    table.add("variable", matches,
              [&](const NameMatch& match) { return graph.family[match.element].variable; });
    table.add("matched_by", matches,
              [](const NameMatch& match) { return name_in(match_names, match.by); });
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

ResultTable cluster_table(const ModelFamily& family, std::span<const Cluster> clusters) {
    std::vector<std::pair<std::size_t, ElementId>> members;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        for (const auto node : clusters[i]) members.emplace_back(i + 1, node);
    }
    ResultTable table{"clusters"};
    table.add("cluster", members, [](const auto& member) { return member.first; });
    table.add("variable", members,
              [&](const auto& member) { return family[member.second].variable; });
    return table;
}

void add_scores(ResultTable& table, const auto& models) {
    table.add("average_error", models, [](const auto& one) { return one.scores.average_error; });
    table.add("sigma_score", models, [](const auto& one) { return one.scores.sigma_score(); });
    table.add("delta_score", models, [](const auto& one) { return one.scores.delta_score; });
    table.add("joint_probability", models,
              [](const auto& one) { return one.scores.joint_probability; });
}

ResultTable candidate_table(const ModelFamily& family, std::span<const Candidate> candidates) {
    ResultTable table{"candidates"};
    table.add("origin", candidates, [](const Candidate& one) { return one.origin; });
    table.add("fate", candidates,
              [](const Candidate& one) { return name_in(fate_names, one.fate); });
    table.add("runs", candidates, [](const Candidate& one) {
        return std::ranges::max(one.tallies, {}, &Tally::runs).runs;
    });
    add_scores(table, candidates);
    table.add("node_overlap", candidates,
              [&](const Candidate& one) { return node_overlap(family, one.edges); });
    table.add("edge_count", candidates, [](const Candidate& one) { return one.edges.size(); });
    table.add("edges", candidates, [&](const Candidate& one) {
        const auto edges =
            mapped(one.edges, [&](const Edge& edge) { return describe(family, edge); });
        return fmt::format("{}", fmt::join(edges, "; "));
    });
    return table;
}

CountMatrix tally_matrix(std::string name, const ExtensionResult& result,
                         std::uint64_t Tally::*count) {
    CountMatrix matrix{std::move(name), result.properties.size()};
    for (const auto& candidate : result.selection.candidates) {
        for (const auto& tally : candidate.tallies) {
            matrix.values.push_back(static_cast<std::int64_t>(tally.*count));
        }
    }
    return matrix;
}

}  // namespace

std::string describe(const ModelFamily& family, const Edge& edge) {
    return fmt::format("{} {} {}{}", family[edge.regulator].variable,
                       edge.sign == Sign::positive ? "->" : "-|", family[edge.target].variable,
                       edge.join == Join::by_and ? " (AND)" : "");
}

Results extension_results(Provenance provenance, const EventGraph& graph,
                          std::span<const SkippedEvent> skipped, const ExtensionResult& result) {
    auto properties = property_table("property_results", graph.family.baseline, result.properties);
    add_measurements(properties, "_before", result.properties, result.baseline.properties);
    add_measurements(properties, "_after", result.properties, result.best.properties);

    ResultTable scores{"scores"};
    scores.add("model", std::array{"baseline", "extended"}, [](const char* name) { return name; });
    add_scores(scores, std::array{result.baseline, result.best});

    Results results{std::move(provenance)};
    auto& tables = results.tables;
    tables.push_back(std::move(properties));
    tables.push_back(std::move(scores));
    tables.push_back(added_edges(graph, result.selection.best));
    tables.push_back(candidate_table(graph.family, result.selection.candidates));
    tables.push_back(cluster_table(graph.family, result.selection.clusters));
    tables.push_back(link_table("matched_events", graph.family, graph.links));
    tables.push_back(name_matches(graph));
    tables.push_back(skipped_events(skipped));
    results.matrices.push_back(tally_matrix("candidate_successes", result, &Tally::successes));
    results.matrices.push_back(tally_matrix("candidate_runs", result, &Tally::runs));
    return results;
}

}  // namespace tutti
