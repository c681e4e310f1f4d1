#include "features/extend/method/edge_groups.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/core/collections.hpp"
#include "base/graph/return_paths.hpp"

namespace tutti {

std::vector<Arc> arcs_of(std::span<const Edge> edges) {
    return mapped(edges, [](const Edge& edge) { return Arc{edge.regulator, edge.target}; });
}

std::vector<Edge> without_disputed(const EventGraph& graph, std::span<const Edge> edges) {
    const auto weight = [&](const Edge& edge) {
        const auto& link = graph.link_of(edge);
        return std::pair(link.support(), link.reports);
    };
    std::vector<Edge> kept(edges.begin(), edges.end());
    std::erase_if(kept, [&](const Edge& edge) {
        const Edge rival{edge.target, opposite(edge.sign), edge.regulator};
        return std::ranges::binary_search(edges, rival) && weight(rival) >= weight(edge);
    });
    return kept;
}

std::vector<Cluster> cluster_elements(const ModelFamily& family, std::span<const Edge> edges,
                                      double inflation) {
    auto arcs = influences_in(family.baseline);
    append(arcs, arcs_of(edges));
    // The order settles ties between clusters of equal size, as in the published program.
    std::ranges::sort(arcs, {}, [&](const Arc& arc) {
        return std::tie(family[ElementId(arc.to)].variable, family[ElementId(arc.from)].variable);
    });
    return markov_clusters(arcs, inflation);
}

std::vector<Extension> group_edges(std::span<const Cluster> clusters, std::span<const Edge> edges) {
    std::map<std::size_t, std::size_t> cluster_of;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        for (const auto node : clusters[i]) cluster_of[node] = i;
    }
    std::vector<Extension> groups(clusters.size());
    for (const auto& edge : edges) {
        groups[std::min(cluster_of.at(edge.regulator), cluster_of.at(edge.target))].push_back(edge);
    }
    std::erase_if(groups, [](const Extension& group) { return group.empty(); });
    for (auto& group : groups) std::ranges::sort(group);
    return groups;
}

std::vector<std::pair<std::size_t, std::size_t>> linked_groups(const ModelFamily& family,
                                                               std::span<const Extension> groups) {
    // A path can only pass from one group to another at a new element that both touch.
    std::map<ElementId, std::vector<std::size_t>> groups_at;
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t second = 0; second < groups.size(); ++second) {
        for (const auto id : new_elements(family, groups[second])) {
            for (const auto first : groups_at[id]) pairs.emplace_back(first, second);
            groups_at[id].push_back(second);
        }
    }
    sort_unique(pairs);
    std::erase_if(pairs, [&](const auto& pair) {
        return !share_return_path(arcs_of(groups[pair.first]), arcs_of(groups[pair.second]),
                                  family.baseline.size());
    });
    return pairs;
}

double node_overlap(const ModelFamily& family, const Extension& edges) {
    std::vector<ElementId> touched;
    for (const auto& edge : edges) append(touched, std::array{edge.regulator, edge.target});
    sort_unique(touched);
    if (touched.empty()) return 1;
    return 1 - static_cast<double>(new_elements(family, edges).size()) /
                   static_cast<double>(touched.size());
}

}  // namespace tutti
