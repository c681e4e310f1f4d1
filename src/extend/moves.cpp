#include "tutti/extend/moves.hpp"

#include <algorithm>
#include <tuple>

#include "tutti/core/collections.hpp"
#include "tutti/extend/edge_groups.hpp"

namespace tutti {
namespace {

/// Around hubs, paths multiply far faster than events. Only the cheapest are tried.
constexpr std::size_t most_paths = 20'000;

/// The share of an edge's cost that support can take off.
constexpr double support_discount = 0.2;

bool connects(const Extension& extension, ElementId regulator, ElementId target) {
    return std::ranges::any_of(extension, [&](const Edge& edge) {
        return edge.regulator == regulator && edge.target == target;
    });
}

Extension united(Extension extension, std::span<const Edge> more) {
    append(extension, more);
    std::ranges::sort(extension);
    return extension;
}

}  // namespace

/// Walks backward along reported edges, from each element that matters through absent ones.
class Moves::Walk {
public:
    Walk(const Moves& moves, const Extension& current, std::size_t room)
        : moves_(moves),
          family_(moves.graph_.family),
          current_(current),
          room_(std::min(room, longest_path)),
          present_(family_.size()) {
        std::fill_n(present_.begin(), family_.baseline.size(), true);
        for (const auto id : new_elements(family_, current)) present_[id] = true;
    }

    /// Each path starts with the edge into `target`, the only one whose join can vary.
    std::vector<std::vector<Edge>> paths_into(const std::vector<bool>& targets) {
        for (std::size_t target = 0; target < targets.size(); ++target) {
            if (targets[target] && room_ > 0) step_back(ElementId(target), 0);
        }
        keep_cheapest();
        for (auto& path : longer_) single_.push_back(std::move(path.edges));
        return std::move(single_);
    }

private:
    struct Path {
        double cost;
        std::vector<Edge> edges;

        bool operator<(const Path& other) const {
            return std::tie(cost, edges) < std::tie(other.cost, other.edges);
        }
    };

    void step_back(ElementId target, double cost_so_far) {
        for (const auto& edge : moves_.edges_into_[target]) {
            const auto from = edge.regulator;
            const bool passed = std::ranges::find(trail_, from, &Edge::target) != trail_.end();
            if ((passed && !present_[from]) || connects(current_, from, target)) continue;

            const double cost = cost_so_far + moves_.cost_of(edge);
            trail_.push_back(edge);
            if (trail_.size() == 1) {
                if (present_[from] || !moves_.options_.no_new_inputs) single_.push_back(trail_);
            } else if (present_[from]) {
                longer_.push_back({cost, trail_});
                if (longer_.size() == 2 * most_paths) keep_cheapest();
            }
            if (!present_[from] && trail_.size() < room_) step_back(from, cost);
            trail_.pop_back();
        }
    }

    void keep_cheapest() {
        std::sort(longer_.begin(), longer_.end());
        if (longer_.size() > most_paths) longer_.resize(most_paths);
    }

    const Moves& moves_;
    const ModelFamily& family_;
    const Extension& current_;
    std::size_t room_;
    std::vector<bool> present_;
    std::vector<Edge> trail_;
    std::vector<std::vector<Edge>> single_;
    std::vector<Path> longer_;
};

Moves::Moves(const EventGraph& graph, std::span<const Edge> usable,
             std::span<const Property> properties, SearchOptions options)
    : graph_(graph),
      options_(options),
      edges_into_(graph.family.size()),
      baseline_arcs_(influences_in(graph.family.baseline)),
      property_count_(static_cast<double>(properties.size())) {
    for (const auto& edge : usable) edges_into_[edge.target].push_back(edge);
    for (const auto& property : properties) append(observed_, elements_in(property.formula));
}

std::vector<bool> Moves::influential_in(const Extension& extension) const {
    auto arcs = baseline_arcs_;
    append(arcs, arcs_of(extension));
    return Digraph(graph_.family.size(), arcs).leading_to(observed_);
}

std::vector<Extension> Moves::additions(const Extension& current, std::size_t room) const {
    const auto has_rule = [&](const Edge& edge) {
        const auto rule = placement_of(graph_.family, edge).rule;
        return !graph_.family[edge.target].rules[rule].empty() ||
               std::ranges::any_of(current, [&](const Edge& added) {
                   return added.target == edge.target &&
                          placement_of(graph_.family, added).rule == rule;
               });
    };
    std::vector<Extension> extensions;
    for (auto& path : Walk(*this, current, room).paths_into(influential_in(current))) {
        extensions.push_back(united(current, path));
        // Without a rule to join, AND and OR come to the same.
        if (!has_rule(path.front())) continue;
        path.front().join = Join::by_and;
        extensions.push_back(united(current, path));
    }
    return extensions;
}

std::vector<Extension> Moves::removals(const Extension& current) const {
    std::vector<Extension> extensions;
    for (const auto& removed : current) {
        auto rest = current;
        std::erase(rest, removed);
        const auto influential = influential_in(rest);
        std::erase_if(rest, [&](const Edge& edge) { return !influential[edge.target]; });
        if (!options_.no_new_inputs || new_inputs(graph_.family, rest).empty()) {
            extensions.push_back(std::move(rest));
        }
    }
    sort_unique(extensions);
    return extensions;
}

double Moves::cost_of(const Edge& edge) const {
    const auto support = static_cast<double>(graph_.link_of(edge).support());
    return options_.edge_cost * (1 - support_discount * (1 - 1 / support));
}

double Moves::cost(const Extension& extension) const {
    double total =
        options_.input_cost * static_cast<double>(new_inputs(graph_.family, extension).size());
    for (const auto& edge : extension) total += cost_of(edge);
    return total / property_count_;
}

}  // namespace tutti
