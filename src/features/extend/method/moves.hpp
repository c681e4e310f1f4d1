#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "features/extend/method/edge_choice.hpp"
#include "features/extend/method/settings.hpp"

namespace tutti {

/// The ways to change an extension by one step of a search, and what extensions cost.
class Moves {
public:
    static constexpr std::size_t longest_path = 3;

    Moves(const EventGraph& graph, const EdgeChoice& choice, std::span<const Property> properties,
          SearchOptions options);

    /// `current` with one more edge, or with a path of `length` edges through elements that are
    /// absent or idle so far. Moves that cannot affect any property are left out.
    std::vector<Extension> additions(const Extension& current, std::size_t length) const;

    /// `current` without one edge, and without those that then lead nowhere or come from nothing.
    Extension without(const Extension& current, const Edge& edge) const;

    /// The required edges, and those of `edges` that lie on a path from the baseline to a property.
    Extension useful_part(const Extension& edges) const;

    /// For each element, whether it can affect a property.
    std::vector<bool> influential_in(const Extension& extension) const;

    bool is_required(const Edge& edge) const;
    bool is_allowed(const Extension& extension) const;

    /// In units of average error. The better an edge's support, the less it costs.
    double cost(const Extension& extension) const;

private:
    class Walk;

    double cost_of(const Edge& edge) const;

    const EventGraph& graph_;
    Extension required_;
    SearchOptions options_;
    std::vector<std::vector<Edge>> edges_into_;  ///< by target, cheapest first
    std::vector<Arc> baseline_arcs_;
    std::vector<std::size_t> observed_;
    double property_count_;
};

/// Both lists' edges, sorted. Where both link two elements, the first list's edge stands.
Extension united(Extension first, std::span<const Edge> second);

}  // namespace tutti
