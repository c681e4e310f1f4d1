#include "features/mine/search/bit_graph.hpp"

#include "base/core/collections.hpp"

namespace tutti::mining {

BitGraph::BitGraph(const LinkGraph& graph)
    : graph_(&graph), words_(divide_up(graph.size(), word_bits)) {
    if (words_ == 3) words_ = 4;  // a width for which the matcher is compiled
    for (Node node = 0; node < graph.size(); ++node) {
        for (auto links = graph.links(node); !links.empty();) {
            const auto kind = links.front().kind;
            const auto degree = graph.links(node, kind).size();
            auto rows = std::ranges::lower_bound(rows_, kind, {}, &Rows::kind);
            if (rows == rows_.end() || rows->kind != kind) rows = rows_.insert(rows, {kind});
            rows->degrees = std::max(rows->degrees, std::min(degree, max_degree));
            rows->at_least.resize(rows->degrees * words_);
            for (std::size_t k = 0; k < std::min(degree, max_degree); ++k) {
                rows->at_least[k * words_ + node / word_bits] |= bit_of(node);
            }
            links = links.subspan(degree);
        }
    }
    if (words_ > 4 || rows_.size() * graph.size() * words_ > 16 * graph.link_count()) return;
    for (auto& rows : rows_) {
        rows.neighbours.resize(graph.size() * words_);
        for (Node node = 0; node < graph.size(); ++node) {
            for (const auto& link : graph.links(node, rows.kind)) {
                rows.neighbours[node * words_ + link.to / word_bits] |= bit_of(link.to);
            }
        }
    }
}

}  // namespace tutti::mining
