#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/graph/return_paths.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "features/extend/method/whole_groups.hpp"

namespace tutti {

Selection accordion(const Task& task) {
    const auto& family = task.graph.family;
    const auto edges = without_disputed(task.graph, task.choice.usable);
    auto clusters = cluster_elements(family, edges, task.options.inflation);
    const auto groups = group_edges(clusters, edges);

    std::vector<Proposal> proposals;
    const auto propose = [&](const Extension& group, const std::string& origin) {
        for (const auto join : {Join::by_or, Join::by_and}) {
            proposals.push_back(whole_group(task, group, join, origin));
        }
    };
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (has_return_path(arcs_of(groups[i]), family.baseline.size())) {
            propose(groups[i], fmt::format("group {}", i + 1));
        }
    }
    for (const auto& [first, second] : linked_groups(family, groups)) {
        auto merged = groups[first];
        append(merged, groups[second]);
        propose(merged, fmt::format("groups {}+{}", first + 1, second + 1));
    }
    auto selection = best_group(task, std::move(proposals));
    selection.clusters = std::move(clusters);
    return selection;
}

}  // namespace tutti
