#include "engine/experiment.hpp"

#include <algorithm>

#include "base/core/collections.hpp"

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

std::vector<std::size_t> Experiment::watched() const {
    std::vector<std::size_t> ids;
    for (const auto& formula : formulas) append(ids, elements_in(formula));
    return ids;
}

}  // namespace tutti
