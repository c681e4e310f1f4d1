#include "features/extend/method/moves.hpp"

#include <algorithm>
#include <limits>

#include "base/core/collections.hpp"
#include "features/extend/method/edge_groups.hpp"

namespace tutti {
namespace {

/// Around hubs, paths multiply far faster than events. Past this many, each last edge gets an
/// equal share of them, along its best supported edges.
constexpr std::size_t most_paths = 10'000;

bool connects(const Extension& extension, ElementId regulator, ElementId target) {
    return std::ranges::any_of(extension, [&](const Edge& edge) {
        return edge.regulator == regulator && edge.target == target;
    });
}

}  // namespace

Extension united(Extension first, std::span<const Edge> second) {
    const auto own = first;
    for (const auto& edge : second) {
        if (!connects(own, edge.regulator, edge.target)) first.push_back(edge);
    }
    std::ranges::sort(first);
    return first;
}

/// Walks backward along reported edges, from the elements that can affect a property.
class Moves::Walk {
public:
    /// Each starts with its last edge, the only one whose join can vary.
    using Paths = std::vector<std::vector<Edge>>;

    Walk(const Moves& moves, const Extension& current, std::size_t length)
        : moves_(moves),
          family_(moves.graph_.family),
          current_(current),
          length_(length),
          influential_(moves.influential_in(current)),
          present_(family_.size()) {
        std::fill_n(present_.begin(), family_.baseline.size(), true);
        for (const auto id : new_elements(family_, current)) present_[id] = true;
    }

    Paths paths() {
        std::vector<Edge> last_edges;
        for (std::size_t target = 0; target < family_.size(); ++target) {
            for (const auto& edge :
                 influential_[target] ? moves_.edges_into_[target] : std::span<const Edge>{}) {
                if (length_ == 1 || is_idle(edge.regulator)) last_edges.push_back(edge);
            }
        }
        const auto limit = length_ == 1 ? std::numeric_limits<std::size_t>::max() : most_paths;
        for (const auto& edge : last_edges) follow(edge, limit);
        if (found_.size() >= limit) {
            found_.clear();
            for (const auto& edge : last_edges) {
                follow(edge, found_.size() + divide_up(most_paths, last_edges.size()));
            }
        }
        return std::move(found_);
    }

private:
    /// An edge into or out of such an element achieves little or nothing by itself.
    bool is_idle(ElementId id) const {
        return !present_[id] || !influential_[id] ||
               (!family_[id].updatable() &&
                !std::ranges::binary_search(current_, id, {}, &Edge::target));
    }

    void follow(const Edge& edge, std::size_t limit) {
        const auto from = edge.regulator;
        if (found_.size() >= limit || connects(current_, from, edge.target)) return;
        trail_.push_back(edge);
        if (trail_.size() == length_) {
            if (present_[from] || (length_ == 1 && !moves_.options_.no_new_inputs)) {
                found_.push_back(trail_);
            }
        } else if (is_idle(from) && std::ranges::count(trail_, from, &Edge::target) == 0) {
            for (const auto& earlier : moves_.edges_into_[from]) {
                if (found_.size() >= limit) break;
                follow(earlier, limit);
            }
        }
        trail_.pop_back();
    }

    const Moves& moves_;
    const ModelFamily& family_;
    const Extension& current_;
    std::size_t length_;
    std::vector<bool> influential_;
    std::vector<bool> present_;
    std::vector<Edge> trail_;
    Paths found_;
};

Moves::Moves(const EventGraph& graph, const EdgeChoice& choice,
             std::span<const Property> properties, SearchOptions options)
    : graph_(graph),
      required_(choice.required),
      options_(options),
      edges_into_(graph.family.size()),
      baseline_arcs_(influences_in(graph.family.baseline)),
      property_count_(scored_count(properties)) {
    for (const auto& edge : choice.usable) edges_into_[edge.target].push_back(edge);
    for (auto& edges : edges_into_) {
        std::ranges::stable_sort(edges, {}, [&](const Edge& edge) { return cost_of(edge); });
    }
    for (const auto& property : properties) {
        if (property.weight > 0) append(observed_, elements_in(property.formula));
    }
}

std::vector<bool> Moves::influential_in(const Extension& extension) const {
    auto arcs = baseline_arcs_;
    append(arcs, arcs_of(extension));
    return Digraph(graph_.family.size(), arcs).leading_to(observed_);
}

std::vector<Extension> Moves::additions(const Extension& current, std::size_t length) const {
    const auto& family = graph_.family;
    const auto has_rule = [&](const Edge& edge) {
        const auto rule = placement_of(family, edge).rule;
        return !family[edge.target].rules[rule].empty() ||
               std::ranges::any_of(current, [&](const Edge& added) {
                   return added.target == edge.target && placement_of(family, added).rule == rule;
               });
    };
    std::vector<Extension> extensions;
    for (auto& path : Walk(*this, current, length).paths()) {
        extensions.push_back(united(current, path));
        // Without a rule to join, AND and OR come to the same.
        if (!has_rule(path.front())) continue;
        path.front().join = Join::by_and;
        extensions.push_back(united(current, path));
    }
    return extensions;
}

Extension Moves::without(const Extension& current, const Edge& edge) const {
    const auto& family = graph_.family;
    const auto inputs = new_inputs(family, current);
    auto rest = current;
    std::erase(rest, edge);
    for (auto size = current.size(); size != rest.size();) {
        size = rest.size();
        const auto influential = influential_in(rest);
        const auto unregulated = new_inputs(family, rest);
        std::erase_if(rest, [&](const Edge& other) {
            const bool orphaned = std::ranges::binary_search(unregulated, other.regulator) &&
                                  !std::ranges::binary_search(inputs, other.regulator);
            return !is_required(other) && (orphaned || !influential[other.target]);
        });
    }
    return rest;
}

Extension Moves::useful_part(const Extension& edges) const {
    auto useful = united(required_, edges);
    const auto influential = influential_in(useful);
    const auto fed = Digraph(graph_.family.size(), arcs_of(useful))
                         .reached_from(indices(graph_.family.baseline.size()));
    std::erase_if(useful, [&](const Edge& edge) {
        return !is_required(edge) && !(fed[edge.regulator] && influential[edge.target]);
    });
    return useful;
}

bool Moves::is_required(const Edge& edge) const {
    return std::ranges::binary_search(required_, edge);
}

bool Moves::is_allowed(const Extension& extension) const {
    return !options_.no_new_inputs || std::ranges::includes(new_inputs(graph_.family, required_),
                                                            new_inputs(graph_.family, extension));
}

double Moves::cost_of(const Edge& edge) const {
    // From three quarters to five quarters of the nominal cost, which is that of one paper.
    return options_.edge_cost * (1.25 - graph_.link_of(edge).support() / 2);
}

double Moves::cost(const Extension& extension) const {
    double total =
        options_.input_cost * static_cast<double>(new_inputs(graph_.family, extension).size());
    for (const auto& edge : extension) total += cost_of(edge);
    return total / property_count_;
}

}  // namespace tutti
