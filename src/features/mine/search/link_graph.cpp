#include "features/mine/search/link_graph.hpp"

#include <numeric>

namespace tutti::mining {

void LinkGraph::assign(std::size_t nodes, std::span<const KindedEdge> edges,
                       const Alphabet& alphabet) {
    starts_.assign(nodes + 1, 0);
    for (const auto& edge : edges) {
        ++starts_[edge.from];
        ++starts_[edge.to];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    links_.resize(2 * edges.size());
    for (const auto& [from, to, kind] : edges) {
        links_[--starts_[from]] = {kind, to};
        links_[--starts_[to]] = {alphabet[kind].reverse, from};
    }
    std::uint32_t kept = 0;
    for (Node node = 0; node < nodes; ++node) {
        const std::span own(links_.data() + starts_[node], links_.data() + starts_[node + 1]);
        if (own.size() == 2 && own[1] < own[0]) std::swap(own[0], own[1]);
        if (own.size() > 2) std::ranges::sort(own);
        starts_[node] = kept;
        for (const auto link : own) {
            if (kept > starts_[node] && links_[kept - 1].kind == link.kind &&
                links_[kept - 1].to == link.to) {
                ++links_[kept - 1].copies;
            } else {
                links_[kept++] = link;
            }
        }
    }
    starts_[nodes] = kept;
    links_.resize(kept);
}

void LinkGraph::assign(const Code& code, const Alphabet& alphabet) {
    thread_local std::vector<KindedEdge> edges;
    edges.resize(code.size());
    std::ranges::transform(code, edges.begin(), [](Step step) {
        return KindedEdge{from_of(step), to_of(step), kind_of(step)};
    });
    assign(1 + std::ranges::count_if(code, is_forward), edges, alphabet);
}

}  // namespace tutti::mining
