#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tutti/bltl/property.hpp"
#include "tutti/extend/event_graph.hpp"
#include "tutti/extend/options.hpp"

namespace tutti {

/// The ways to change an extension by one step of the search, and what extensions cost.
class Moves {
public:
    static constexpr std::size_t longest_path = 3;

    /// Only `usable` edges are ever proposed.
    Moves(const EventGraph& graph, std::span<const Edge> usable,
          std::span<const Property> properties, SearchOptions options);

    /// `current` with one edge or return path more, of at most `room` edges. Moves that cannot
    /// affect any property are left out.
    std::vector<Extension> additions(const Extension& current, std::size_t room) const;

    /// `current` with one edge fewer, and without whatever served that edge alone.
    std::vector<Extension> removals(const Extension& current) const;

    /// In units of average error. A better supported edge costs a little less.
    double cost(const Extension& extension) const;

private:
    class Walk;

    std::vector<bool> influential_in(const Extension& extension) const;
    double cost_of(const Edge& edge) const;

    const EventGraph& graph_;
    SearchOptions options_;
    std::vector<std::vector<Edge>> edges_into_;  ///< by target
    std::vector<Arc> baseline_arcs_;
    std::vector<std::size_t> observed_;
    double property_count_;
};

}  // namespace tutti
