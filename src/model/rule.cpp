#include "tutti/rule.hpp"

#include <algorithm>

#include "base/core/overloaded.hpp"

namespace tutti {
namespace {

void collect(const Term& term, std::vector<const Term*>& found) {
    found.push_back(&term);
    if (const auto* combination = std::get_if<Combination>(&term.form)) {
        for (const auto& inner : combination->terms) collect(inner, found);
    } else if (const auto* pair = std::get_if<NecessaryPair>(&term.form)) {
        for (const auto& inner : pair->necessary) collect(inner, found);
        for (const auto& inner : pair->enhancers) collect(inner, found);
    }
}

}  // namespace

std::vector<const Term*> terms_in(const Rule& rule) {
    std::vector<const Term*> found;
    for (const auto& item : rule.items) collect(item.term, found);
    return found;
}

std::vector<Regulator> regulators_in(const Rule& rule) {
    std::vector<Regulator> found;
    for (const auto* term : terms_in(rule)) {
        if (const auto* regulator = std::get_if<Regulator>(&term->form)) {
            found.push_back(*regulator);
        }
        if (const auto* trend = std::get_if<Trend>(&term->form)) found.push_back(trend->regulator);
    }
    return found;
}

bool is_logical(const Rule& rule) {
    const Overloaded logical{
        [](const Regulator& regulator) { return !regulator.lag; },
        [](const Constant& constant) { return constant.value <= Ratio{1}; },
        [](const Trend&) { return false; },
        [](const Combination& combination) {
            return combination.kind != Combination::Kind::product;
        },
        [](const NecessaryPair& pair) { return !pair.weighted; },
    };
    return !rule.summed && std::ranges::all_of(terms_in(rule), [&](const Term* term) {
        return std::visit(logical, term->form);
    });
}

}  // namespace tutti
