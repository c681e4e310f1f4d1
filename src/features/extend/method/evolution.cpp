#include "features/extend/method/evolution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"

namespace tutti {

Evolution::Evolution(const Task& task, const Moves& moves)
    : task_(task),
      moves_(moves),
      random_({task.options.seed}, RandomStream::Use::search, 0, 0),
      genes_(task.choice.usable) {
    const auto influential = moves_.influential_in(genes_);
    std::erase_if(genes_, [&](const Edge& edge) { return !influential[edge.target]; });
}

bool Evolution::advance(Shape shape, const std::vector<Extension>& immigrants) {
    const auto origin = fmt::format("generation {}", ++generation_);
    task_.progress().begin(origin);
    population_ = task_.halving.score(mapped(offspring(shape, immigrants),
                                             [&](const Extension& edges) {
                                                 return Proposal{edges, moves_.cost(edges), origin};
                                             }),
                                      shape.runs);
    std::ranges::stable_sort(population_, {}, &Candidate::objective);
    for (const auto& individual : population_) task_.halving.note(individual);
    return population_.size() >= shape.population / 2;
}

std::optional<std::vector<Proposal>> Evolution::all_within(std::size_t most) const {
    std::vector<Extension> all{task_.choice.required};
    for (auto gene : genes_) {
        for (const auto parent : indices(all.size())) {
            if (all[parent].size() >= task_.options.search.max_edges) continue;
            for (const auto join : {Join::by_or, Join::by_and}) {
                gene.join = join;
                // The parent's edges win over one of the other sign, so the required ones stay.
                auto child = united(all[parent], {&gene, 1});
                if (child != all[parent]) all.push_back(std::move(child));
            }
            if (all.size() > most) return std::nullopt;
        }
    }
    std::erase_if(all, [&](const Extension& edges) { return !moves_.is_allowed(edges); });
    return mapped(all, [&](const Extension& edges) {
        return Proposal{edges, moves_.cost(edges), "listed"};
    });
}

std::vector<Proposal> Evolution::proposals() const {
    return mapped(population_, [](const Candidate& one) {
        return Proposal{one.edges, one.cost, "bred"};
    });
}

std::set<Extension> Evolution::offspring(Shape shape, const std::vector<Extension>& immigrants) {
    std::set<Extension> children(immigrants.begin(), immigrants.end());
    children.insert(task_.choice.required);
    for (std::size_t i = 0; i < std::min(shape.elite, population_.size()); ++i) {
        children.insert(population_[i].edges);
    }
    const auto attempts = genes_.empty() ? 0 : 8 * shape.population;
    for (std::size_t attempt = 0; attempt < attempts && children.size() < shape.population;
         ++attempt) {
        auto child = population_.empty() ? Extension{} : crossed();
        const auto mutations = population_.empty()
                                   ? 1 + random_.below(task_.options.search.max_edges)
                                   : random_.below(3);
        for (std::size_t i = 0; i < mutations; ++i) mutate(child);
        child = trimmed(child);
        if (moves_.is_allowed(child)) children.insert(std::move(child));
    }
    return children;
}

/// The winner of a tournament of three.
const Extension& Evolution::parent() {
    const auto any = [&] { return random_.below(population_.size()); };
    return population_[std::min({any(), any(), any()})].edges;
}

/// What both parents have is kept, and each other edge with even chance.
Extension Evolution::crossed() {
    const auto& mother = parent();
    const auto& father = parent();
    auto child = united(mother, father);
    std::erase_if(child, [&](const Edge& edge) {
        const bool shared =
            std::ranges::binary_search(mother, edge) && std::ranges::binary_search(father, edge);
        return !shared && random_.chance(0.5);
    });
    return child;
}

void Evolution::mutate(Extension& child) {
    const auto join = random_.chance(0.5) ? Join::by_or : Join::by_and;
    if (child.empty() || population_.empty() || random_.chance(0.6)) {
        auto gene = genes_[random_.below(genes_.size())];
        gene.join = join;
        child = united({gene}, child);
    } else if (const auto gene = child.begin() + random_.below(child.size()); gene->join != join) {
        gene->join = join;
    } else {
        child.erase(gene);
    }
}

Extension Evolution::trimmed(const Extension& child) {
    const auto& required = task_.choice.required;
    auto edges = united(required, child);
    while (edges.size() > std::max(task_.options.search.max_edges, required.size())) {
        const auto gene = edges.begin() + random_.below(edges.size());
        if (!moves_.is_required(*gene)) edges.erase(gene);
    }
    return edges;
}

}  // namespace tutti
