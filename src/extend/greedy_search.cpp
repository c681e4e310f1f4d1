#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tutti/core/collections.hpp"
#include "tutti/core/text.hpp"
#include "tutti/extend/moves.hpp"
#include "tutti/extend/race.hpp"
#include "tutti/extend/selection.hpp"

namespace tutti {

Selection greedy_search(Checker& checker, const EventGraph& graph, std::span<const Edge> usable,
                        const ExtendOptions& options) {
    const Moves moves(graph, usable, checker.study().properties, options.search);
    Racetrack track(checker, options.tolerance);
    Selection selection;
    Candidate current;
    std::size_t round = 0;

    const auto best_of = [&](std::vector<Extension> proposals) -> Candidate* {
        const auto origin = fmt::format("round {}", ++round);
        checker.workers().progress().begin(fmt::format("{}, {} so far, {}", origin,
                                                       counted(current.edges.size(), "edge"),
                                                       counted(proposals.size(), "candidate")));
        const auto first = selection.candidates.size();
        for (auto& edges : proposals) {
            const double cost = moves.cost(edges);
            selection.candidates.push_back({std::move(edges), origin, cost});
        }
        const auto challengers = std::span(selection.candidates).subspan(first);
        const auto winner = track.race(current, challengers);
        return winner ? &challengers[*winner] : nullptr;
    };

    // Scores are noisy, so only a ban on going back makes sure that the search ends.
    std::set<Extension> visited{current.edges};
    const auto room = [&] { return options.search.max_edges - current.edges.size(); };
    for (;;) {
        auto proposals = moves.removals(current.edges);
        append(proposals, moves.additions(current.edges, room()));
        std::erase_if(proposals, [&](const Extension& edges) { return visited.contains(edges); });
        auto* winner = best_of(std::move(proposals));
        if (winner == nullptr) break;
        winner->fate = Fate::chosen;
        current = *winner;
        visited.insert(current.edges);
    }

    if (room() < Moves::longest_path) {
        auto too_long = moves.additions(current.edges, Moves::longest_path);
        std::erase_if(too_long, [&](const Extension& edges) {
            return edges.size() <= options.search.max_edges;
        });
        selection.more_edges_would_help = best_of(std::move(too_long)) != nullptr;
    }
    selection.best = current.edges;
    return selection;
}

}  // namespace tutti
