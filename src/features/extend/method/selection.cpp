#include "features/extend/method/selection.hpp"

#include <algorithm>

#include "base/core/collections.hpp"

namespace tutti {

Selection choose_among(const Task& task, std::vector<Proposal> finalists) {
    constexpr std::uint64_t final_runs = 2048;
    task.progress().begin("comparing the finalists");
    auto scored = task.halving.score(std::move(finalists), final_runs, Scrutiny::report);
    std::ranges::stable_sort(scored, {}, [](const Candidate& one) {
        return std::pair(one.edges.size(), one.objective());
    });

    Selection selection{std::ranges::min(scored, {}, &Candidate::objective).edges};
    double least_error = 2;
    for (const auto& candidate : scored) {
        const bool same_size =
            !selection.front.empty() && selection.front.back().size() == candidate.edges.size();
        if (candidate.edges != selection.best &&
            (same_size || candidate.scores.average_error >= least_error)) {
            continue;
        }
        least_error = candidate.scores.average_error;
        selection.front.push_back(candidate.edges);
    }
    return selection;
}

}  // namespace tutti
