#include <algorithm>
#include <tuple>

#include "base/core/collections.hpp"
#include "base/graph/louvain.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "features/extend/method/whole_groups.hpp"

namespace tutti {
namespace {

Extension edges_of(const EventGraph& graph, const std::vector<std::size_t>& events) {
    return mapped(events, [&](std::size_t event) { return graph.links[event].edge; });
}

void find_clusters(Collaboration& collaboration, ClarinetOptions::Weight weight, Seed seed) {
    auto& [threshold, events, pairs, modularity, clusters] = collaboration;
    const auto links = mapped(pairs, [&](const EventPair& pair) {
        return WeightedLink{pair.first, pair.second,
                            weight == ClarinetOptions::Weight::frequency_class
                                ? pair.frequency_class
                                : pair.inverse_frequency};
    });
    const auto partition = louvain(events.size(), links, seed);
    modularity = partition.modularity;

    clusters.resize(events.size());
    for (std::size_t event = 0; event < events.size(); ++event) {
        clusters[partition.community[event]].events.push_back(event);
    }
    std::erase_if(clusters, [](const EventCluster& cluster) { return cluster.events.size() < 2; });
    std::ranges::sort(clusters, [](const EventCluster& a, const EventCluster& b) {
        return std::pair(b.events.size(), a.events.front()) <
               std::pair(a.events.size(), b.events.front());
    });
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        for (const auto event : clusters[i].events) events[event].cluster = i;
    }
}

void score_by_literature(Collaboration& collaboration) {
    auto& [threshold, events, pairs, modularity, clusters] = collaboration;
    std::vector<double> inner_pairs(clusters.size());
    for (const auto& pair : pairs) {
        const auto cluster = events[pair.first].cluster;
        if (!cluster || cluster != events[pair.second].cluster) continue;
        ++inner_pairs[*cluster];
        clusters[*cluster].mean_frequency_class += pair.frequency_class;
        clusters[*cluster].mean_inverse_frequency += pair.inverse_frequency;
    }
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        clusters[i].mean_frequency_class /= inner_pairs[i];
        clusters[i].mean_inverse_frequency /= inner_pairs[i];
    }
}

/// A return path may run through the events of any cluster.
void score_by_model(Collaboration& collaboration, const EventGraph& graph) {
    Extension clustered;
    for (const auto& cluster : collaboration.clusters) {
        append(clustered, edges_of(graph, cluster.events));
    }
    const Digraph paths(graph.family.size(), arcs_of(clustered));
    const auto baseline = indices(graph.family.baseline.size());
    const auto fed = paths.reached_from(baseline);
    const auto returning = paths.leading_to(baseline);
    for (auto& cluster : collaboration.clusters) {
        cluster.node_overlap = node_overlap(graph.family, edges_of(graph, cluster.events));
        for (const auto event : cluster.events) {
            const auto& edge = graph.links[event].edge;
            if (fed[edge.regulator] && returning[edge.target]) {
                cluster.on_return_path = collaboration.events[event].on_return_path = true;
            }
        }
    }
}

void select_and_rank(std::vector<EventCluster>& clusters) {
    if (clusters.empty()) return;
    constexpr double rounding = 1e-9;
    const double lowest_class =
        std::ranges::min(clusters, {}, &EventCluster::mean_frequency_class).mean_frequency_class;
    const double highest_weight =
        std::ranges::max(clusters, {}, &EventCluster::mean_inverse_frequency)
            .mean_inverse_frequency;
    for (auto& cluster : clusters) {
        const bool best_supported = cluster.mean_frequency_class <= lowest_class + rounding &&
                                    cluster.mean_inverse_frequency >= highest_weight - rounding;
        cluster.selected = best_supported || (cluster.node_overlap > 0.5 && cluster.on_return_path);
    }
    auto order = indices(clusters.size());
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
        const auto& cluster = clusters[i];
        return std::tuple(cluster.selected, cluster.on_return_path, cluster.node_overlap,
                          cluster.mean_inverse_frequency);
    });
    for (std::size_t place = 0; place < order.size(); ++place) {
        clusters[order[place]].rank = place + 1;
    }
}

}  // namespace

void cluster_events(Collaboration& collaboration, const EventGraph& graph,
                    const ClarinetOptions& options, Seed seed) {
    find_clusters(collaboration, options.weight, seed);
    score_by_literature(collaboration);
    score_by_model(collaboration, graph);
    select_and_rank(collaboration.clusters);
}

Selection clarinet(const Task& task) {
    const auto& graph = task.graph;
    auto collaboration = collaboration_graph(graph, task.options.clarinet);
    cluster_events(collaboration, graph, task.options.clarinet, task.options.seed);

    // The paper's rule often selects nothing, and then the first of the ranking stands in.
    Extension picked;
    for (const auto& cluster : collaboration.clusters) {
        if (cluster.selected || cluster.rank == 1) append(picked, edges_of(graph, cluster.events));
    }
    sort_unique(picked);
    Extension usable;
    std::ranges::set_intersection(picked, task.choice.usable, std::back_inserter(usable));

    Selection selection{whole_group(task, without_disputed(graph, usable), Join::by_or, "").edges};
    selection.front = {selection.best};
    std::ranges::set_difference(picked, selection.best, std::back_inserter(selection.unused_edges));
    selection.collaboration = std::move(collaboration);
    return selection;
}

}  // namespace tutti
