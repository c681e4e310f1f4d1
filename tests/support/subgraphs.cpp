#include "support/subgraphs.hpp"

#include <algorithm>
#include <set>

#include "base/core/collections.hpp"

namespace tutti::testing {
namespace {

using namespace mining;

LabelledEdge oriented(Node from, Node to, Label label, bool directed) {
    return directed || from < to ? LabelledEdge{from, to, label} : LabelledEdge{to, from, label};
}

/// Empty unless the chosen edges are connected.
LabelledGraph subgraph(const LabelledGraph& graph, unsigned chosen) {
    LabelledGraph part;
    std::map<Node, Node> places;
    const auto place = [&](Node node) {
        if (places.try_emplace(node, places.size()).second) part.nodes.push_back(graph.nodes[node]);
        return places[node];
    };
    for (unsigned before = 0; before != chosen;) {
        before = chosen;
        for (std::size_t i = 0; i < graph.edges.size(); ++i) {
            const auto [from, to, label] = graph.edges[i];
            if ((chosen >> i & 1U) != 0 &&
                (places.empty() || places.contains(from) || places.contains(to))) {
                part.edges.push_back({place(from), place(to), label});
                chosen &= ~(1U << i);
            }
        }
    }
    return chosen == 0 ? part : LabelledGraph{};
}

std::uint64_t assignments(const LabelledGraph& pattern, const LabelledGraph& graph, bool directed,
                          std::vector<Node>& places) {
    std::uint64_t ways = 0;
    if (places.size() < pattern.nodes.size()) {
        for (Node node = 0; node < graph.nodes.size(); ++node) {
            if (graph.nodes[node] != pattern.nodes[places.size()] ||
                std::ranges::count(places, node) > 0) {
                continue;
            }
            places.push_back(node);
            ways += assignments(pattern, graph, directed, places);
            places.pop_back();
        }
        return ways;
    }
    ways = 1;
    std::map<LabelledEdge, std::size_t> used;
    for (const auto& [from, to, label] : pattern.edges) {
        const auto wanted = oriented(places[from], places[to], label, directed);
        ways *= std::ranges::count(graph.edges, wanted,
                                   [&](const LabelledEdge& edge) {
                                       return oriented(edge.from, edge.to, edge.label, directed);
                                   }) -
                used[wanted]++;
        if (ways == 0) break;
    }
    return ways;
}

}  // namespace

Shape shape_of(const LabelledGraph& graph, bool directed) {
    Shape least;
    auto place = indices(graph.nodes.size());
    do {
        Shape shape{graph.nodes, {}};
        for (std::size_t i = 0; i < place.size(); ++i) shape.first[place[i]] = graph.nodes[i];
        if (!std::ranges::is_sorted(shape.first)) continue;
        for (const auto& [from, to, label] : graph.edges) {
            shape.second.push_back(oriented(place[from], place[to], label, directed));
        }
        std::ranges::sort(shape.second);
        if (least.first.empty() || shape < least) least = shape;
    } while (std::ranges::next_permutation(place).found);
    return least;
}

std::map<Shape, std::size_t> all_supports(const Collection& collection) {
    std::map<Shape, std::size_t> supports;
    for (const auto& graph : collection.graphs) {
        std::set<Shape> shapes;
        for (const auto label : graph.nodes) shapes.insert({{label}, {}});
        for (unsigned chosen = 1; chosen < 1U << graph.edges.size(); ++chosen) {
            const auto part = subgraph(graph, chosen);
            if (!part.nodes.empty()) shapes.insert(shape_of(part, collection.directed));
        }
        for (const auto& shape : shapes) ++supports[shape];
    }
    return supports;
}

std::uint64_t embeddings_by_listing(const LabelledGraph& pattern, const LabelledGraph& graph,
                                    bool directed) {
    std::vector<Node> places;
    return assignments(pattern, graph, directed, places);
}

Collection random_collection(std::mt19937& random, std::size_t graphs, std::size_t most_nodes,
                             std::size_t most_edges) {
    Collection collection{.directed = random() % 2 == 0};
    const auto node_labels = 1 + random() % 2;
    const auto edge_labels = 1 + random() % 2;
    for (std::size_t i = 0; i < graphs; ++i) {
        auto& graph = collection.graphs.emplace_back();
        graph.model = i;
        collection.models.push_back({std::to_string(i)});
        graph.nodes.resize(2 + random() % (most_nodes - 1));
        for (auto& label : graph.nodes) {
            label = collection.node_labels(std::to_string(random() % node_labels));
        }
        // Low numbers are drawn more often, which makes hubs.
        const auto draw = [&]() -> Node { return random() % graph.nodes.size(); };
        graph.edges.resize(most_edges / 2 + random() % (most_edges / 2 + 1));
        for (auto& edge : graph.edges) {
            edge = {std::min({draw(), draw()}), draw(),
                    collection.edge_labels(std::to_string(random() % edge_labels))};
            if (random() % 3 == 0) std::swap(edge.from, edge.to);
        }
    }
    return collection;
}

}  // namespace tutti::testing
