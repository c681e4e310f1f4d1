#include "features/mine/search/motif.hpp"

#include <algorithm>

#include "base/core/collections.hpp"

namespace tutti::mining {
namespace {

constexpr std::string_view any_label = "*";
constexpr std::string_view acting_label = "r|m";

std::vector<std::pair<Node, Node>> actions_of(Motif motif) {
    if (motif == Motif::cycle2 || motif == Motif::feedback2) return {{0, 1}, {1, 0}};
    if (motif == Motif::feedforward) return {{0, 1}, {1, 2}, {0, 2}};
    return {{0, 1}, {1, 2}, {2, 0}};
}

bool has_reactions(const Collection& collection) {
    return std::ranges::any_of(collection.edge_labels.texts(), [](const std::string& label) {
        return label == reactant_label || label == product_label || label == modifier_label;
    });
}

/// Nodes are told apart by their edges alone, since SBO terms may hide their kind.
void blur(Collection& collection, std::string_view acting) {
    const auto edge_labels =
        mapped(std::vector(collection.edge_labels.texts()), [&](const auto& label) {
            const bool acts =
                label == reactant_label || (label == modifier_label && acting == acting_label);
            return collection.edge_labels(acts || acting == any_label ? acting : label);
        });
    const auto species = collection.node_labels(species_label);
    const auto reaction = collection.node_labels(reaction_label);
    const auto product = collection.edge_labels(product_label);
    for (auto& graph : collection.graphs) {
        std::ranges::fill(graph.nodes, collection.node_labels(element_label));
        for (auto& edge : graph.edges) {
            edge.label = edge_labels[edge.label];
            if (acting == any_label) continue;
            graph.nodes[edge.from] = edge.label == product ? reaction : species;
            graph.nodes[edge.to] = edge.label == product ? species : reaction;
        }
    }
}

}  // namespace

MotifSearch motif_search(const Collection& collection, Motif motif) {
    MotifSearch search{collection, {}};
    auto& nodes = search.collection.node_labels;
    auto& edges = search.collection.edge_labels;
    auto& pattern = search.pattern;
    const auto actions = actions_of(motif);
    if (!has_reactions(collection)) {
        blur(search.collection, any_label);
        pattern.nodes.assign(actions.size(), nodes(element_label));
        for (const auto& [from, to] : actions) {
            pattern.edges.push_back({from, to, edges(any_label)});
        }
        return search;
    }
    const auto acting =
        motif == Motif::cycle2 || motif == Motif::cycle3 ? reactant_label : acting_label;
    blur(search.collection, acting);
    pattern.nodes.assign(actions.size(), nodes(species_label));
    for (const auto& [from, to] : actions) {
        const Node reaction = pattern.nodes.size();
        pattern.nodes.push_back(nodes(reaction_label));
        pattern.edges.push_back({from, reaction, edges(acting)});
        pattern.edges.push_back({reaction, to, edges(product_label)});
    }
    return search;
}

}  // namespace tutti::mining
