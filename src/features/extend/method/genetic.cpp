#include "features/extend/method/evolution.hpp"

namespace tutti {

Selection genetic(const Task& task) {
    // With a limit on trajectories, it goes on until they are spent.
    constexpr int usual_generations = 30;
    const bool limited = task.options.search.max_trajectories.has_value();

    const Moves moves(task.graph, task.choice, task.properties(), task.options.search);
    constexpr Evolution::Shape shape{.population = 512, .elite = 32, .runs = 48};
    Evolution evolution(task, moves);
    for (int generation = 1; evolution.advance(shape); ++generation) {
        if (limited ? task.is_out_of_effort() : generation == usual_generations) break;
    }

    std::vector<Proposal> finalists{{task.choice.required, moves.cost(task.choice.required)}};
    for (const auto& winner : task.halving.select_best(evolution.proposals(), 4)) {
        finalists.push_back({winner.edges, winner.cost});
    }
    return choose_among(task, std::move(finalists));
}

}  // namespace tutti
