#include "features/extend/method/idle_edges.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace tutti {
namespace {

constexpr std::uint64_t comparing_runs = 1024;

/// For each new element that has only inhibitors, the extension in which it is a new input instead.
std::vector<Extension> with_one_more_input(const Task& task, const Moves& moves,
                                           const Extension& edges) {
    const auto& family = task.graph.family;
    std::vector<Extension> found;
    for (const auto id : newly_updatable(family, edges)) {
        const auto activates = [&](const Edge& edge) {
            return edge.target == id && edge.sign == Sign::positive;
        };
        if (!family.is_new(id) || std::ranges::any_of(edges, activates)) continue;
        auto rest = edges;
        std::erase_if(rest, [&](const Edge& edge) { return edge.target == id; });
        const auto influential = moves.influential_in(rest);
        std::erase_if(rest, [&](const Edge& edge) { return !influential[edge.target]; });
        if (std::ranges::includes(rest, task.choice.required)) {
            found.push_back(std::move(rest));
        }
    }
    return found;
}

/// The place of the first candidate with the least error in [first, end).
std::size_t least_error(const auto& scored, std::size_t first, std::size_t end) {
    const auto error = [](const auto& candidate) { return candidate.scores.average_error; };
    const auto part = std::span(scored).subspan(first, end - first);
    return first +
           static_cast<std::size_t>(std::ranges::min_element(part, {}, error) - part.begin());
}

}  // namespace

std::vector<Proposal> without_idle_edges(const Task& task, const Moves& moves,
                                         std::vector<Proposal> finalists) {
    const double least_gain = task.options.search.edge_cost / scored_count(task.properties());
    std::vector<Proposal> kept;
    std::set<Extension> seen;
    while (!finalists.empty()) {
        // Each finalist is followed by its simpler forms.
        std::vector<Proposal> tried;
        std::vector<std::size_t> firsts;
        for (auto& finalist : std::exchange(finalists, {})) {
            if (!seen.insert(finalist.edges).second || !moves.is_allowed(finalist.edges)) continue;
            const auto simpler = with_one_more_input(task, moves, finalist.edges);
            if (!simpler.empty()) firsts.push_back(tried.size());
            (simpler.empty() ? kept : tried).push_back(std::move(finalist));
            for (const auto& edges : simpler) tried.push_back({edges, moves.cost(edges), "final"});
        }
        if (tried.empty()) break;
        firsts.push_back(tried.size());

        const auto scored = task.halving.score(tried, comparing_runs);
        const auto error = [&](std::size_t i) { return scored[i].scores.average_error; };
        for (std::size_t k = 0; k + 1 < firsts.size(); ++k) {
            const auto best = least_error(scored, firsts[k] + 1, firsts[k + 1]);
            if (error(best) <= error(firsts[k]) + least_gain) {
                finalists.push_back(tried[best]);
            } else {
                kept.push_back(tried[firsts[k]]);
            }
        }
    }
    return kept;
}

}  // namespace tutti
