#include "features/extend/method/explanation.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "features/extend/method/moves.hpp"

namespace tutti {
namespace {

constexpr std::uint64_t explaining_runs = 1024;

/// Every edge is taken out in turn, and every other tried in its place; that is for small answers.
constexpr std::size_t most_removed = 300;
constexpr std::size_t most_replaced = 30;
constexpr std::size_t most_tried = 5000;
constexpr std::size_t most_alternatives = 8;

std::vector<Edge> alternatives_to(const Task& task, const Moves& moves, const Candidate& best,
                                  const Edge& edge) {
    auto rest = best.edges;
    std::erase(rest, edge);
    const auto replacement_in = [&](const Extension& edges) {
        return *std::ranges::find_if(
            edges, [&](const Edge& one) { return !std::ranges::binary_search(rest, one); });
    };
    const auto as_good = [&](double tolerance) {
        return best.scores.average_error + tolerance / scored_count(task.properties());
    };

    auto tried = moves.additions(rest, 1);
    std::erase_if(tried, [&](const Extension& edges) {
        return task.graph.find(replacement_in(edges)) == task.graph.find(edge) ||
               !moves.is_allowed(edges);
    });
    std::ranges::stable_sort(tried, {}, [&](const Extension& edges) {
        const auto other = replacement_in(edges);
        return std::pair(other.target != edge.target, -task.graph.link_of(other).support());
    });
    tried.resize(std::min(tried.size(), most_tried));

    // A few runs with a wide tolerance, then many with a narrow one.
    for (const auto& [runs, tolerance, kept] :
         {std::tuple{24, 0.4, 64}, {512, notable_error, 64}}) {
        auto scored = task.halving.score(
            mapped(tried, [](const Extension& edges) { return Proposal{edges}; }), runs);
        std::erase_if(scored, [limit = as_good(tolerance)](const Candidate& one) {
            return one.scores.average_error > limit;
        });
        scored.resize(std::min<std::size_t>(scored.size(), kept));
        tried = mapped(scored, [](const Candidate& one) { return one.edges; });
    }
    std::vector<Edge> found;
    for (const auto& other : mapped(tried, replacement_in)) {
        if (found.empty() || task.graph.find(found.back()) != task.graph.find(other)) {
            found.push_back(other);
        }
    }
    found.resize(std::min(found.size(), most_alternatives));
    return found;
}

std::vector<EdgeReason> reasons_for(const Task& task, const Extension& edges) {
    if (edges.empty() || edges.size() > most_removed) return {};
    const Moves moves(task.graph, task.choice, task.properties(), task.options.search);
    // An edge can go alone, or with the edges that then have no source or no target. It is needed
    // only for what fails both ways.
    std::vector<Proposal> proposals;
    for (const auto& edge : edges) {
        proposals.push_back({moves.without(edges, edge)});
        std::erase(proposals.emplace_back(Proposal{edges}).edges, edge);
    }
    proposals.push_back({edges});
    const auto scored = task.halving.score(std::move(proposals), explaining_runs, Scrutiny::screen);
    const auto& best = scored.back();

    return mapped(indices(edges.size()), [&](std::size_t i) {
        const auto& with_path = scored[2 * i];
        const auto& alone = scored[2 * i + 1];
        EdgeReason reason{indices(task.properties().size()),
                          std::min(with_path.scores.average_error, alone.scores.average_error),
                          {}};
        std::erase_if(reason.breaks, [&](std::size_t property) {
            const auto error = [&](const Candidate& one) {
                return error_of(task.properties()[property], one.tallies[property].fraction())
                    .value();
            };
            return std::min(error(with_path), error(alone)) <= error(best) + notable_error;
        });
        if (!reason.breaks.empty() && edges.size() <= most_replaced) {
            reason.alternatives = alternatives_to(task, moves, best, edges[i]);
        }
        return reason;
    });
}

/// For F[T] G[w] p, the same with the first half of T ruled out.
std::optional<Formula> late_version(Formula formula) {
    auto* root = std::get_if<Formula::Eventually>(&formula.nodes.back());
    if (root == nullptr || root->within.from > 0 ||
        !std::holds_alternative<Formula::Always>(formula.nodes[root->operand])) {
        return std::nullopt;
    }
    root->within.from = root->within.to / 2;
    return formula;
}

/// A property is transient if it is met, and far less often once the opening is ruled out.
void mark_transients(const Task& task, const Extension& best, const Measurements& after,
                     std::vector<PropertyNote>& notes) {
    auto& checker = task.halving.checker();
    auto study = checker.study();
    study.properties.clear();
    std::vector<std::size_t> suspects;
    for (std::size_t i = 0; i < notes.size(); ++i) {
        const auto& property = task.properties()[i];
        const auto late = late_version(property.formula);
        if (!late || after[i].probability < 2 * notable_error ||
            error_of(property, after[i].probability) > notable_error) {
            continue;
        }
        suspects.push_back(i);
        study.properties.emplace_back(property).formula = *late;
    }
    if (suspects.empty()) return;
    Checker late_checker(checker.workers(), std::move(study));
    const auto late = measure(late_checker, std::vector{Variant{best}}, {explaining_runs}).front();
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        notes[suspects[i]].transient = late[i].probability < after[suspects[i]].probability / 2;
    }
}

}  // namespace

Explanation explain(const Task& task, const Extension& best, const Measurements& before,
                    const Measurements& after) {
    task.progress().begin("explaining the edges");
    const auto& properties = task.properties();
    const auto& family = task.graph.family;
    Explanation explanation{reasons_for(task, best), std::vector<PropertyNote>(properties.size())};
    mark_transients(task, best, after, explanation.properties);

    auto offered = task.choice.usable;
    append(offered, task.choice.required);
    auto arcs = influences_in(family.baseline);
    append(arcs, arcs_of(offered));
    const auto reached = Digraph(family.size(), arcs)
                             .reached_from(mapped(offered, [](const Edge& edge) -> std::size_t {
                                 return edge.target;
                             }));
    double weights = 0;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const bool reachable = std::ranges::any_of(
            elements_in(properties[i].formula),
            [&](std::size_t id) { return reached[id] || id >= family.baseline.size(); });
        explanation.properties[i].reachable = reachable;
        if (!reachable) {
            explanation.floor +=
                properties[i].weight * error_of(properties[i], before[i].probability).value();
        }
        weights += properties[i].weight;
    }
    explanation.floor /= weights;
    return explanation;
}

}  // namespace tutti
