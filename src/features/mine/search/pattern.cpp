#include "features/mine/search/pattern.hpp"

#include <algorithm>
#include <array>

namespace tutti::mining {

std::size_t node_count(const Code& code, const Alphabet& alphabet) {
    return 1 + std::ranges::count_if(code, [&](Step step) {
               return is_forward(step) && alphabet[kind_of(step)].to != loop_end;
           });
}

LabelledGraph graph_of(const Pattern& pattern, const Alphabet& alphabet) {
    LabelledGraph graph;
    graph.nodes.reserve(pattern.code.size() + 1);
    graph.edges.reserve(pattern.code.size());
    graph.nodes.push_back(pattern.root);
    std::array<Node, max_pattern_nodes> place{};
    for (const auto step : pattern.code) {
        const auto& kind = alphabet[kind_of(step)];
        const auto from = place[from_of(step)];
        auto& to = place[to_of(step)];
        if (kind.to == loop_end) {
            to = from;
        } else if (is_forward(step)) {
            to = graph.nodes.size();
            graph.nodes.push_back(kind.to);
        }
        graph.edges.push_back({kind.incoming ? to : from, kind.incoming ? from : to, kind.edge});
    }
    return graph;
}

}  // namespace tutti::mining
