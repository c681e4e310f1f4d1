#include "features/extend/method/whole_groups.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/extend/method/moves.hpp"

namespace tutti {
namespace {

/// As ACCORDION does it: every candidate is sampled until the estimator stops.
Extension best_by_estimator(const Task& task, const std::vector<Proposal>& proposals) {
    const auto measured =
        measure(task.halving.checker(),
                mapped(proposals, [](const Proposal& one) { return Variant{one.edges}; }),
                {.test = task.options.sampling.test}, Purpose::selecting);
    const auto candidates = mapped(indices(proposals.size()), [&](std::size_t i) {
        return Candidate{proposals[i].edges, proposals[i].origin, proposals[i].cost,
                         mapped(measured[i], [](const Measurement& one) { return one.tally; }),
                         scores_of(task.properties(), measured[i], task.options.tolerance).value()};
    });
    for (const auto& candidate : candidates) task.halving.note(candidate);
    return std::ranges::min(candidates, {}, &Candidate::objective).edges;
}

}  // namespace

Proposal whole_group(const Task& task, Extension group, Join join, const std::string& origin) {
    // This only lets the smaller of two equal models win.
    constexpr double tie_breaking_cost = 1e-9;
    for (auto& edge : group) edge.join = join;
    return {united(task.choice.required, group),
            tie_breaking_cost * static_cast<double>(group.size()),
            origin + (join == Join::by_or ? " by OR" : " by AND")};
}

Selection best_group(const Task& task, std::vector<Proposal> proposals) {
    task.progress().begin("scoring " + counted(proposals.size(), "candidate"));
    const Proposal start{task.choice.required, 0, "start"};
    if (const auto& test = task.options.sampling.test; test && is_estimator(*test)) {
        proposals.push_back(start);
        const auto best = best_by_estimator(task, proposals);
        return {best, {best}};
    }
    const auto gains = task.halving.gain_tests(task.halving.score({start}, 512).front());
    for (auto& proposal : proposals) proposal.gains = gains;
    std::vector finalists{start};
    for (const auto& winner : task.halving.select_best(std::move(proposals), 3)) {
        finalists.push_back({winner.edges, winner.cost});
    }
    return choose_among(task, std::move(finalists));
}

}  // namespace tutti
