#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "features/extend/method/whole_groups.hpp"

namespace tutti {
namespace {

/// Layer 0 is the elements that the properties name, or without properties the whole baseline.
/// Each further layer is the regulators of the one before, and the edges that bring them.
std::vector<Extension> layers_of(const Task& task, const std::vector<Edge>& edges) {
    const auto& family = task.graph.family;
    auto interest =
        task.properties().empty() ? indices(family.baseline.size()) : std::vector<std::size_t>{};
    for (const auto& property : task.properties()) append(interest, elements_in(property.formula));
    auto arcs = influences_in(family.baseline);
    append(arcs, arcs_of(edges));

    std::vector<std::optional<std::size_t>> layer_of(family.size());
    for (const auto id : interest) layer_of[id] = 0;
    std::vector<Extension> layers(task.options.layers);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        for (const auto [from, to] : arcs) {
            if (layer_of[to] == layer && !layer_of[from]) layer_of[from] = layer + 1;
        }
        std::ranges::copy_if(edges, std::back_inserter(layers[layer]),
                             [&](const Edge& edge) { return layer_of[edge.target] == layer; });
    }
    return layers;
}

}  // namespace

Selection layered(const Task& task) {
    const auto layers = layers_of(task, without_disputed(task.graph, task.choice.usable));
    std::vector<Proposal> proposals;
    const auto propose = [&](const Extension& edges, const std::string& origin) {
        auto direct = edges;
        std::erase_if(direct,
                      [&](const Edge& edge) { return task.graph.family.is_new(edge.target); });
        for (const auto join : {Join::by_or, Join::by_and}) {
            if (!direct.empty()) {
                proposals.push_back(whole_group(task, direct, join, origin + ", direct,"));
            }
            if (direct != edges) {
                proposals.push_back(whole_group(task, edges, join, origin + ", with chains,"));
            }
        }
    };
    Extension so_far;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (layers[layer].empty()) continue;
        const bool first = so_far.empty();
        append(so_far, layers[layer]);
        propose(so_far, fmt::format("layers up to {}", layer + 1));
        if (!first) propose(layers[layer], fmt::format("layer {} alone", layer + 1));
    }
    if (!task.properties().empty()) return best_group(task, std::move(proposals));
    const auto all = whole_group(task, so_far, Join::by_or, "").edges;
    return {all, {all}};
}

}  // namespace tutti
