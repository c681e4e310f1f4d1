#include "features/extend/method/gold.hpp"

#include <algorithm>
#include <set>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"

namespace tutti {

GoldComparison compare_with_gold(const EventGraph& graph, std::span<const Edge> selected,
                                 const Model& gold) {
    // One name may stand for several of the gold model's variables, such as a gene and its protein.
    const Vocabulary none;
    const Matcher matcher(gold, none);
    const auto twins = mapped(indices(graph.family.size()), [&](std::size_t id) {
        const auto& element = graph.family[ElementId(id)];
        auto found = matcher.find({element.variable}).elements;
        return found.empty() ? matcher.find({element.identity.name}).elements : found;
    });
    const auto regulators = mapped(
        gold.elements, [&](const Element& element) { return signed_regulators_of(gold, element); });
    const auto is_gold = [&](const Edge& edge) {
        return std::ranges::any_of(twins[edge.target], [&](ElementId target) {
            return std::ranges::any_of(twins[edge.regulator], [&](ElementId regulator) {
                return std::ranges::binary_search(regulators[target],
                                                  SignedRegulator{regulator, edge.sign});
            });
        });
    };
    const auto ends_of = [](std::span<const Edge> edges) {
        std::set<ElementId> ends;
        for (const auto& edge : edges) ends.insert({edge.regulator, edge.target});
        return ends;
    };
    const auto agreement = [](const auto& chosen, const auto& offered, const auto& is_true) {
        return Agreement{chosen.size(),
                         static_cast<std::size_t>(std::ranges::count_if(chosen, is_true)),
                         static_cast<std::size_t>(std::ranges::count_if(offered, is_true))};
    };
    const auto reported = mapped(graph.links, [](const Link& link) { return link.edge; });
    return {agreement(selected, reported, is_gold),
            agreement(ends_of(selected), ends_of(reported),
                      [&](ElementId id) { return !twins[id].empty(); })};
}

}  // namespace tutti
