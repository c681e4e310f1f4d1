#include "engine/rule_circuit.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/core/collections.hpp"
#include "base/core/overloaded.hpp"
#include "engine/move_circuit.hpp"
#include "model/dynamics.hpp"

namespace tutti {
namespace {

/// Scores as planes on a grid of values: their bounds over ranges of levels, of which a state is
/// the special case.
class RuleCircuit {
public:
    RuleCircuit(Circuit& circuit, RowRanges rows, Bound bound, std::span<const Ratio> grid)
        : circuit_(circuit), rows_(rows), bound_(bound), grid_(grid) {}

    LaneScore score(const Rule& rule, Sign sign, const AddedRegulators& added, Wire above_zero) {
        std::vector<Planes> alternatives;
        std::vector<Wire> openers;
        for (const auto& item : rule.items) {
            alternatives.push_back(score(item.term));
            if (item.initializer) openers.push_back(alternatives.back().front());
        }
        std::vector<Planes> conditions;
        if (!openers.empty()) {
            openers.push_back(above_zero);
            conditions.push_back(flat(circuit_.any(openers)));
        }

        LaneMask with_alternative = rule.empty() ? LaneMask{} : ~LaneMask{};
        LaneMask with_condition;
        for (const auto& [addition, lanes] : added) {
            if (addition.rule != sign) continue;
            const auto here = circuit_.constant(lanes);
            auto planes = score(addition.regulator);
            if (addition.join == Join::by_or) {
                for (auto& plane : planes) plane = circuit_.all({plane, here});
                alternatives.push_back(std::move(planes));
                with_alternative = with_alternative | lanes;
            } else {
                for (auto& plane : planes) plane = circuit_.any({plane, ~here});
                conditions.push_back(std::move(planes));
                with_condition = with_condition | lanes;
            }
        }
        const auto present = with_alternative | with_condition;
        if (present == LaneMask{}) return {};

        // Where a rule consists of and-edges alone, they are all that limits it.
        alternatives.push_back(flat(circuit_.constant(with_condition & ~with_alternative)));
        conditions.push_back(greatest(alternatives));
        return {least(conditions), present};
    }

private:
    Planes score(const Regulator& regulator) {
        const auto& low = rows_.low[regulator.element];
        const auto& high = rows_.high[regulator.element];
        // A range lies within a span of levels, or else overlaps it.
        const auto& above = bound_ == Bound::lower ? low : high;
        const auto& below = bound_ == Bound::lower ? high : low;
        const int top = static_cast<int>(low.size());
        return mapped(grid_.subspan(1), [&](Ratio threshold) {
            return level_is(circuit_, above, below, [&](std::size_t candidate) {
                return value_of(regulator, static_cast<int>(candidate), top) >= threshold;
            });
        });
    }

    Planes score(const Term& term) {
        const auto scores = [&](const std::vector<Term>& terms) {
            return mapped(terms, [&](const Term& inner) { return score(inner); });
        };
        return std::visit(Overloaded{
                              [&](const Regulator& regulator) { return score(regulator); },
                              [&](const Constant& constant) {
                                  return mapped(grid_.subspan(1), [&](Ratio threshold) {
                                      return constant.value >= threshold ? all_lanes : no_lanes;
                                  });
                              },
                              [](const Trend&) -> Planes {
                                  throw std::logic_error("a trend on the lane kernel");
                              },
                              [&](const Combination& combination) {
                                  const auto terms = scores(combination.terms);
                                  return combination.kind == Combination::Kind::all
                                             ? least(terms)
                                             : greatest(terms);
                              },
                              [&](const NecessaryPair& pair) {
                                  const auto necessary = scores(pair.necessary);
                                  const auto enhanced = least({flat(greatest(necessary).front()),
                                                               greatest(scores(pair.enhancers))});
                                  return greatest({least(necessary), enhanced});
                              },
                          },
                          term.form);
    }

    /// 1 in the given lanes, 0 in the others.
    Planes flat(Wire lanes) const {
        Planes planes(grid_.size() - 1, lanes);
        return planes;
    }

    Planes least(const std::vector<Planes>& scores) {
        return by_plane(scores, [&](const Planes& wires) { return circuit_.all(wires); });
    }

    Planes greatest(const std::vector<Planes>& scores) {
        return by_plane(scores, [&](const Planes& wires) { return circuit_.any(wires); });
    }

    Planes by_plane(const std::vector<Planes>& scores, auto combine) const {
        return mapped(indices(grid_.size() - 1), [&](std::size_t plane) {
            return combine(mapped(scores, [&](const Planes& one) { return one[plane]; }));
        });
    }

    Circuit& circuit_;
    RowRanges rows_;
    Bound bound_;
    std::span<const Ratio> grid_;
};

std::vector<Ratio> grid_for(std::span<const Planes> rows, std::size_t row, const Element& element,
                            const AddedRegulators& added) {
    // In the target style a rule gives one of the element's own values, so on that grid the score
    // is the target level.
    if (element.response.style == Style::target) return value_grid({rows[row].size()});
    auto denominators = constant_denominators(element);
    for (const auto id : regulators_of(element)) denominators.push_back(rows[id].size());
    for (const auto& entry : added) {
        denominators.push_back(rows[entry.first.regulator.element].size());
    }
    return value_grid(std::move(denominators));
}

}  // namespace

std::vector<Ratio> value_grid(std::vector<std::size_t> denominators) {
    sort_unique(denominators);
    std::vector<Ratio> grid;
    for (const auto top : denominators) {
        const auto denominator = static_cast<std::int64_t>(top);
        for (std::int64_t level = 0; level <= denominator; ++level) {
            grid.push_back({level, denominator});
        }
    }
    sort_unique(grid);
    return grid;
}

std::vector<std::size_t> constant_denominators(const Element& element) {
    std::vector<std::size_t> denominators;
    for (const auto sign : both_signs) {
        for (const auto* term : terms_in(element.rules[sign])) {
            if (const auto* constant = std::get_if<Constant>(&term->form)) {
                denominators.push_back(constant->value.denominator);
            }
        }
    }
    return denominators;
}

Planes update_planes(Circuit& circuit, std::span<const Planes> rows, std::size_t row,
                     const Element& element, const AddedRegulators& added) {
    const auto& level = rows[row];
    const auto grid = grid_for(rows, row, element, added);
    const auto score = [&](Sign sign) {
        return RuleCircuit(circuit, {rows, rows}, Bound::lower, grid)
            .score(element.rules[sign], sign, added, level.front());
    };
    if (element.response.style == Style::target) {
        return planes_toward(circuit, level, score(Sign::positive).planes);
    }
    return next_planes(circuit, level, element.response, grid,
                       {score(Sign::positive), score(Sign::negative)});
}

Planes attracting_planes(Circuit& circuit, RowRanges rows, std::size_t row, const Element& element,
                         const AddedRegulators& added, Bound bound) {
    const auto grid = grid_for(rows.low, row, element, added);
    const auto score = [&](Sign sign, Bound end) {
        return RuleCircuit(circuit, rows, end, grid)
            .score(element.rules[sign], sign, added, rows[end][row].front());
    };
    if (element.response.style == Style::target) return score(Sign::positive, bound).planes;
    const auto opposite = bound == Bound::lower ? Bound::upper : Bound::lower;
    return pushed_planes(circuit, rows[bound][row], element.response, grid,
                         {score(Sign::positive, bound), score(Sign::negative, opposite)});
}

}  // namespace tutti
