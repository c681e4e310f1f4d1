#include <fmt/core.h>

#include <algorithm>

#include "tutti/core/collections.hpp"
#include "tutti/core/text.hpp"
#include "tutti/extend/edge_groups.hpp"
#include "tutti/extend/race.hpp"
#include "tutti/extend/selection.hpp"
#include "tutti/graph/return_paths.hpp"

namespace tutti {
namespace {

/// The method charges nothing for edges; this only lets the smaller of two equal models win.
constexpr double tie_breaking_cost = 1e-9;

/// A group is added whole, so of an edge reported with both signs it takes the better supported
/// sign, and on a tie neither.
std::vector<Edge> without_disputed(const EventGraph& graph, std::span<const Edge> usable) {
    const auto weight = [&](const Edge& edge) {
        const auto& link = graph.link_of(edge);
        return std::pair(link.support(), link.reports);
    };
    std::vector<Edge> kept(usable.begin(), usable.end());
    std::erase_if(kept, [&](const Edge& edge) {
        const Edge rival{edge.target, opposite(edge.sign), edge.regulator};
        return std::ranges::binary_search(usable, rival) && weight(rival) >= weight(edge);
    });
    return kept;
}

std::vector<Candidate> propose(const ModelFamily& family, std::span<const Extension> groups) {
    std::vector<Candidate> candidates;
    const auto add = [&](Extension edges, const std::string& origin) {
        std::ranges::sort(edges);
        const double cost = tie_breaking_cost * static_cast<double>(edges.size());
        candidates.push_back({edges, origin + " by OR", cost});
        for (auto& edge : edges) edge.join = Join::by_and;
        candidates.push_back({std::move(edges), origin + " by AND", cost});
    };
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (has_return_path(arcs_of(groups[i]), family.baseline.size())) {
            add(groups[i], fmt::format("group {}", i + 1));
        }
    }
    for (const auto& [first, second] : linked_groups(family, groups)) {
        auto merged = groups[first];
        append(merged, groups[second]);
        add(std::move(merged), fmt::format("groups {}+{}", first + 1, second + 1));
    }
    return candidates;
}

/// As published: every candidate is sampled until the estimator stops.
std::optional<std::size_t> estimate_all(Checker& checker, std::span<Candidate> candidates,
                                        const ExtendOptions& options) {
    auto extensions = mapped(candidates, [](const Candidate& one) { return Variant{one.edges}; });
    extensions.emplace_back();
    const auto measured =
        measure(checker, extensions, {.test = options.sampling.test}, Purpose::selecting);
    const auto score = [&](const Measurements& measurements) {
        return scores_of(checker.study().properties, measurements, options.tolerance).value();
    };
    std::optional<std::size_t> winner;
    double best = score(measured.back()).average_error;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        candidates[i].tallies =
            mapped(measured[i], [](const Measurement& one) { return one.tally; });
        candidates[i].scores = score(measured[i]);
        if (candidates[i].objective() < best) {
            best = candidates[i].objective();
            winner = i;
        }
    }
    return winner;
}

}  // namespace

Selection accordion(Checker& checker, const EventGraph& graph, std::span<const Edge> usable,
                    const ExtendOptions& options) {
    const auto edges = without_disputed(graph, usable);
    Selection selection;
    selection.clusters = cluster_elements(graph.family, edges, options.inflation);
    selection.candidates = propose(graph.family, group_edges(selection.clusters, edges));

    auto& candidates = selection.candidates;
    checker.workers().progress().begin("scoring " + counted(candidates.size(), "candidate"));
    const auto& test = options.sampling.test;
    const auto winner = test && is_estimator(*test)
                            ? estimate_all(checker, candidates, options)
                            : Racetrack(checker, options.tolerance).race({}, candidates);
    if (winner) {
        candidates[*winner].fate = Fate::chosen;
        selection.best = candidates[*winner].edges;
    }
    return selection;
}

}  // namespace tutti
