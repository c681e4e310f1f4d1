#include "tutti/engine/experiment.hpp"

#include <algorithm>

#include "engine/scope.hpp"
#include "tutti/core/collections.hpp"

namespace tutti {

Row Experiment::steps() const {
    Row longest = 0;
    for (const auto& formula : formulas) longest = std::max(longest, horizon(formula));
    return longest;
}

std::vector<Comparison> Experiment::observations() const {
    std::vector<Comparison> all;
    for (const auto& formula : formulas) append(all, formula.comparisons);
    return all;
}

std::vector<bool> in_scope(const Experiment& experiment, std::size_t elements,
                           std::span<const Arc> influences) {
    std::vector<std::size_t> observed;
    if (experiment.scope == Scope::whole_model) observed = indices(elements);
    for (const auto& observation : experiment.observations()) append(observed, observation.variables);
    return Digraph(elements, influences).leading_to(observed);
}

}  // namespace tutti
