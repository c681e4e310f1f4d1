#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tutti/core/collections.hpp"
#include "tutti/extend/edge_groups.hpp"
#include "tutti/extend/moves.hpp"
#include "tutti/extend/selection.hpp"

namespace tutti {
namespace {

constexpr std::size_t population_size = 512;
constexpr std::size_t elite_size = 32;
constexpr std::size_t tournament_size = 3;
constexpr std::uint64_t fitness_runs = 48;

/// With a limit on trajectories, it goes on until they are spent.
constexpr std::uint32_t usual_generations = 30;

/// An individual is a set of at most `max_edges` edges, each with its join. It is judged by the
/// same error and costs as the search's candidates.
class Evolution {
public:
    explicit Evolution(const Task& task)
        : task_(task),
          moves_(task.graph, task.choice, task.properties(), task.options.search),
          genes_(task.choice.usable) {
        const auto influential = moves_.influential_in(genes_);
        std::erase_if(genes_, [&](const Edge& edge) { return !influential[edge.target]; });
    }

    Selection run() {
        const bool limited = task_.options.search.max_trajectories.has_value();
        for (std::uint32_t generation = 0;
             generation == 0 ||
             (limited ? !task_.is_out_of_effort() : generation < usual_generations);
             ++generation) {
            const auto origin = fmt::format("generation {}", generation + 1);
            task_.progress().begin(origin);
            population_ = task_.track.score(
                mapped(offspring(generation),
                       [&](const Extension& edges) { return proposal(edges, origin); }),
                fitness_runs);
            std::ranges::stable_sort(population_, {}, &Candidate::objective);
            for (const auto& individual : population_) task_.track.note(individual);
            if (population_.size() < population_size / 2) break;  // there is little else to try
        }
        std::vector finalists{proposal(task_.choice.required, "start")};
        for (const auto& winner : task_.track.race(mapped(population_,
                                                          [&](const Candidate& one) {
                                                              return proposal(one.edges,
                                                                              "last generation");
                                                          }),
                                                   4)) {
            finalists.push_back(proposal(winner.edges, "final"));
        }
        return choose_among(task_, std::move(finalists));
    }

private:
    Proposal proposal(const Extension& edges, const std::string& origin) const {
        return {edges, moves_.cost(edges), origin};
    }

    std::set<Extension> offspring(std::uint32_t generation) const {
        Dice dice({task_.options.seed}, Dice::Use::search, generation, 0);
        std::set<Extension> children{task_.choice.required};
        for (std::size_t i = 0; i < std::min(elite_size, population_.size()); ++i)
            children.insert(population_[i].edges);
        for (std::size_t attempt = 0;
             attempt < 8 * population_size && children.size() < population_size && !genes_.empty();
             ++attempt) {
            auto child = population_.empty() ? Extension{} : crossed(dice);
            const auto mutations = population_.empty()
                                       ? 1 + dice.below(task_.options.search.max_edges)
                                       : dice.below(3);
            for (std::size_t i = 0; i < mutations; ++i) mutate(child, dice);
            child = trimmed(child, dice);
            if (moves_.is_allowed(child)) children.insert(std::move(child));
        }
        return children;
    }

    const Extension& parent(Dice& dice) const {
        std::size_t winner = population_.size();
        for (std::size_t i = 0; i < tournament_size; ++i)
            winner = std::min<std::size_t>(winner, dice.below(population_.size()));
        return population_[winner].edges;
    }

    /// What both parents have is kept, and each other edge with even chance.
    Extension crossed(Dice& dice) const {
        const auto& mother = parent(dice);
        const auto& father = parent(dice);
        auto child = united(mother, father);
        std::erase_if(child, [&](const Edge& edge) {
            return !(std::ranges::binary_search(mother, edge) &&
                     std::ranges::binary_search(father, edge)) &&
                   dice.chance(0.5);
        });
        return child;
    }

    void mutate(Extension& child, Dice& dice) const {
        const auto join = dice.chance(0.5) ? Join::by_or : Join::by_and;
        if (child.empty() || population_.empty() || dice.chance(0.6)) {
            auto gene = genes_[dice.below(genes_.size())];
            gene.join = join;
            child = united({gene}, child);
        } else if (const auto gene = child.begin() + dice.below(child.size()); gene->join != join) {
            gene->join = join;
        } else {
            child.erase(gene);
        }
    }

    Extension trimmed(const Extension& child, Dice& dice) const {
        const auto& required = task_.choice.required;
        auto edges = united(required, child);
        while (edges.size() > std::max(task_.options.search.max_edges, required.size())) {
            const auto gene = edges.begin() + dice.below(edges.size());
            if (!moves_.is_required(*gene)) edges.erase(gene);
        }
        return edges;
    }

    const Task& task_;
    Moves moves_;
    std::vector<Edge> genes_;
    std::vector<Candidate> population_;  ///< best first
};

}  // namespace

Selection genetic(const Task& task) {
    return Evolution(task).run();
}

}  // namespace tutti
