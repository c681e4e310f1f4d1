#include "features/mine/search/collection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"

namespace tutti::mining {

Label Labels::operator()(std::string_view text) {
    if (const auto found = numbers_.find(text); found != numbers_.end()) return found->second;
    texts_.emplace_back(text);
    return numbers_[texts_.back()] = texts_.size() - 1;
}

std::vector<std::size_t> parts_of(const LabelledGraph& graph) {
    auto leader = indices(graph.nodes.size());
    const auto find = [&](std::size_t node) {
        while (leader[node] != node) node = leader[node] = leader[leader[node]];
        return node;
    };
    for (const auto& edge : graph.edges) {
        const auto from = find(edge.from);
        const auto to = find(edge.to);
        leader[std::max(from, to)] = std::min(from, to);
    }
    std::vector<std::size_t> parts(leader.size());
    for (std::size_t node = 0, count = 0; node < parts.size(); ++node) {
        parts[node] = find(node) == node ? count++ : parts[find(node)];
    }
    return parts;
}

void add_model(Collection& collection, ModelFacts facts, const NamedGraph& whole) {
    const auto part_of = parts_of(whole);
    std::vector<NamedGraph> parts(part_of.empty() ? 0 : std::ranges::max(part_of) + 1);
    std::vector<Node> place;
    for (std::size_t node = 0; node < part_of.size(); ++node) {
        auto& part = parts[part_of[node]];
        place.push_back(part.nodes.size());
        part.nodes.push_back(whole.nodes[node]);
        part.ids.push_back(whole.ids[node]);
        part.names.push_back(whole.names[node]);
    }
    for (const auto& [from, to, label] : whole.edges) {
        parts[part_of[from]].edges.push_back({place[from], place[to], label});
    }
    std::size_t number = 0;
    for (auto& part : parts) {
        if (part.edges.empty()) continue;
        part.name = fmt::format("{}_{}", facts.name, number++);
        part.model = collection.models.size();
        collection.graphs.push_back(std::move(part));
    }
    collection.models.push_back(std::move(facts));
}

void add_all(Collection& collection, Collection more) {
    collection.directed = more.directed;
    const auto node_labels = mapped(more.node_labels.texts(), collection.node_labels);
    const auto edge_labels = mapped(more.edge_labels.texts(), collection.edge_labels);
    for (auto& graph : more.graphs) {
        for (auto& label : graph.nodes) label = node_labels[label];
        for (auto& edge : graph.edges) edge.label = edge_labels[edge.label];
        graph.model += collection.models.size();
        collection.graphs.push_back(std::move(graph));
    }
    for (auto& model : more.models) collection.models.push_back(std::move(model));
}

Collection joined_by_model(Collection collection) {
    std::vector<NamedGraph> joined;
    for (auto& graph : collection.graphs) {
        if (joined.empty() || joined.back().model != graph.model) {
            graph.name = collection.models[graph.model].name;
            joined.push_back(std::move(graph));
            continue;
        }
        auto& whole = joined.back();
        const Node shift = whole.nodes.size();
        for (const auto& [from, to, label] : graph.edges) {
            whole.edges.push_back({from + shift, to + shift, label});
        }
        append(whole.nodes, graph.nodes);
        append(whole.ids, graph.ids);
        append(whole.names, graph.names);
    }
    collection.graphs = std::move(joined);
    return collection;
}

}  // namespace tutti::mining
