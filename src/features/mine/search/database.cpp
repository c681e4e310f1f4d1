#include "features/mine/search/database.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <tuple>

#include "base/core/collections.hpp"
#include "tutti/error.hpp"

namespace tutti::mining {
namespace {

using Look = std::tuple<Label, Label, Label, bool>;  // from, to, edge, incoming

Look look_of(const LabelledGraph& graph, const LabelledEdge& edge) {
    return {graph.nodes[edge.from], edge.from == edge.to ? loop_end : graph.nodes[edge.to],
            edge.label, false};
}

Look reversed(const Look& look, bool directed) {
    const auto [from, to, edge, incoming] = look;
    return {to, from, edge, directed && !incoming};
}

/// Rare labels come first: codes start at them, and so have few embeddings and few rivals.
std::vector<std::size_t> ranks_of(const Labels& labels, const std::vector<std::size_t>& uses) {
    auto order = indices(uses.size());
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::tie(uses[i], labels[i]); });
    std::vector<std::size_t> ranks(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    return ranks;
}

std::vector<Look> looks_in_order(const Collection& collection, const std::map<Look, Kind>& kinds) {
    std::vector<std::size_t> node_uses(collection.node_labels.texts().size());
    std::vector<std::size_t> edge_uses(collection.edge_labels.texts().size());
    for (const auto& graph : collection.graphs) {
        for (const auto label : graph.nodes) ++node_uses[label];
        for (const auto& edge : graph.edges) ++edge_uses[edge.label];
    }
    const auto node_ranks = ranks_of(collection.node_labels, node_uses);
    const auto edge_ranks = ranks_of(collection.edge_labels, edge_uses);
    const auto rank = [&](Label label) -> std::size_t {
        return label == loop_end ? loop_end : node_ranks[label];
    };
    auto looks = mapped(kinds, [](const auto& entry) { return entry.first; });
    std::ranges::sort(looks, {}, [&](const Look& look) {
        const auto [from, to, edge, incoming] = look;
        return std::tuple(rank(from), edge_ranks[edge], incoming, rank(to));
    });
    return looks;
}

std::vector<Node> by_falling_degree(const LabelledGraph& graph) {
    std::vector<std::size_t> degrees(graph.nodes.size());
    for (const auto& edge : graph.edges) {
        ++degrees[edge.from];
        ++degrees[edge.to];
    }
    std::vector<Node> order(degrees.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](Node node) { return degrees[node]; });
    return order;
}

/// Gives each loop an end of its own.
LinkGraph without_loops(std::size_t nodes, std::vector<KindedEdge> edges,
                        const Alphabet& alphabet) {
    for (auto& edge : edges) {
        if (edge.from == edge.to) edge.to = nodes++;
    }
    LinkGraph graph;
    graph.assign(nodes, edges, alphabet);
    return graph;
}

}  // namespace

Database::Database(const Collection& collection) {
    std::map<Look, Kind> kinds;
    std::vector<const Kind*> kind_of_edge;
    for (const auto& graph : collection.graphs) {
        for (const auto& edge : graph.edges) {
            const auto [entry, is_new] = kinds.try_emplace(look_of(graph, edge));
            if (is_new) kinds.try_emplace(reversed(entry->first, collection.directed));
            kind_of_edge.push_back(&entry->second);
        }
        if (kinds.size() > max_kinds) {
            throw InputError(fmt::format(
                "the graphs have more than {} differently labelled edges; use labels that recur",
                max_kinds / 2));
        }
    }
    const auto looks = looks_in_order(collection, kinds);
    for (Kind kind = 0; kind < looks.size(); ++kind) kinds[looks[kind]] = kind;
    for (const auto& look : looks) {
        const auto [from, to, edge, incoming] = look;
        alphabet.push_back({from, to, edge, incoming, kinds[reversed(look, collection.directed)]});
    }

    std::vector<const NamedGraph*> last_seen(alphabet.size());
    auto next_kind = kind_of_edge.begin();
    for (const auto& graph : collection.graphs) {
        const auto& order = original_nodes.emplace_back(by_falling_degree(graph));
        std::vector<Node> place(order.size());
        for (Node node = 0; node < order.size(); ++node) place[order[node]] = node;
        auto edges = mapped(graph.edges, [&](const LabelledEdge& edge) {
            const auto kind = **next_kind++;
            for (const auto way : {kind, alphabet[kind].reverse}) {
                if (std::exchange(last_seen[way], &graph) != &graph) ++alphabet[way].support;
            }
            return KindedEdge{place[edge.from], place[edge.to], kind};
        });
        graphs.push_back(without_loops(order.size(), std::move(edges), alphabet));
        original_labels.push_back(graph.nodes);
    }
}

std::optional<LinkGraph> Database::linked(const LabelledGraph& pattern) const {
    std::vector<KindedEdge> edges;
    for (const auto& edge : pattern.edges) {
        const auto found =
            std::ranges::find(alphabet, look_of(pattern, edge), [](const KindFacts& kind) {
                return Look{kind.from, kind.to, kind.edge, kind.incoming};
            });
        if (found == alphabet.end()) return std::nullopt;
        edges.push_back({edge.from, edge.to, static_cast<Kind>(found - alphabet.begin())});
    }
    return without_loops(pattern.nodes.size(), std::move(edges), alphabet);
}

const BitGraph& Database::bits(std::size_t graph) const {
    std::call_once(bits_listed_, [&] { bits_ = std::vector<LazyBits>(graphs.size()); });
    auto& own = bits_[graph];
    std::call_once(own.made, [&] { own.bits = std::make_unique<BitGraph>(graphs[graph]); });
    return *own.bits;
}

}  // namespace tutti::mining
