#pragma once

#include <optional>
#include <vector>

#include "base/graph/markov_clustering.hpp"
#include "features/extend/method/collaboration.hpp"
#include "features/extend/method/edge_choice.hpp"
#include "features/extend/method/successive_halving.hpp"

namespace tutti {

/// What a method works from.
struct Task {
    SuccessiveHalving& halving;
    const EventGraph& graph;
    const EdgeChoice& choice;
    const ExtensionSettings& options;

    const std::vector<Property>& properties() const { return halving.checker().study().properties; }
    Progress& progress() const { return halving.checker().workers().progress(); }
    bool is_out_of_effort() const {
        const auto& limit = options.search.max_trajectories;
        return limit && halving.checker().trajectories() >= *limit;
    }
};

/// What a method chose.
struct Selection {
    Extension best;
    /// Models of growing size and falling error; `best` is among them.
    std::vector<Extension> front{};
    bool more_edges_would_help = false;
    std::vector<Cluster> clusters{};
    std::optional<Collaboration> collaboration{};
    /// Events that the method picked but that could not be added, mostly as the model has them.
    std::vector<Edge> unused_edges{};
};

/// Scores the finalists once more, on equal terms. The best has the least error plus cost.
Selection choose_among(const Task& task, std::vector<Proposal> finalists);

/// A beam search by number of edges, followed by removal and swap passes.
Selection beam_search(const Task& task);

/// ACCORDION (Ahmed et al. 2024): scores the clusters, and pairs of them, that form return paths.
Selection accordion(const Task& task);

/// CLARINET (Ahmed et al. 2021): chooses by the literature and the model's graph alone.
Selection clarinet(const Task& task);

/// Adds regulators layer by layer, outward from the elements of interest (Liang et al. 2017).
Selection layered(const Task& task);

/// Evolves sets of edges (Sayed et al. 2018).
Selection genetic(const Task& task);

}  // namespace tutti
