#include "model/dynamics.hpp"

#include <algorithm>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

constexpr Ratio zero{0};
constexpr Ratio one{1};

Ratio trend_value(const Trend& trend, int level, int earlier, int top) {
    const auto& regulator = trend.regulator;
    Ratio value{level, top};
    Ratio change{level - earlier, top};
    // Here `A=k` keeps the value at level k, where elsewhere it gives 1.
    const int wanted = regulator.reading == Regulator::Reading::at_top ? top : regulator.level;
    if (regulator.reading != Regulator::Reading::value && level != wanted) value = change = zero;
    if (regulator.negated) value = value.complement();
    if (trend.absence) value = level == 0 ? one : zero;
    if (regulator.negated || trend.absence) change = -change;
    return trend.value_weight * value + std::max(zero, trend.change_weight * change);
}

/// The regulators' values in one state.
struct StateValues {
    const Model& model;
    std::span<const Level> state;
    Past* past;

    Level level_of(const Regulator& regulator) const {
        return regulator.lag && past != nullptr ? past->lagged(regulator)
                                                : state[regulator.element];
    }

    Ratio operator()(const Regulator& regulator) const {
        return value_of(regulator, level_of(regulator), model[regulator.element].top());
    }

    Ratio operator()(const Trend& trend) const {
        const auto id = trend.regulator.element;
        const int level = level_of(trend.regulator);
        return trend_value(trend, level, past == nullptr ? level : past->last_seen(id),
                           model[id].top());
    }
};

/// The regulators' least or greatest values over ranges of levels.
struct BoundingValues {
    const Model& model;
    std::span<const LevelRange> ranges;
    Bound bound;

    Ratio operator()(const Regulator& regulator) const {
        const int top = model[regulator.element].top();
        return over(regulator.element, [&](int level) { return value_of(regulator, level, top); });
    }

    Ratio operator()(const Trend& trend) const {
        const auto id = trend.regulator.element;
        return over(id, [&](int level) {
            return over(id, [&](int earlier) {
                return trend_value(trend, level, earlier, model[id].top());
            });
        });
    }

    template <class ValueAt>
    Ratio over(ElementId id, const ValueAt& value_at) const {
        Ratio result = value_at(ranges[id].low);
        for (int level = ranges[id].low + 1; level <= ranges[id].high; ++level) {
            const Ratio value = value_at(level);
            result = bound == Bound::lower ? std::min(result, value) : std::max(result, value);
        }
        return result;
    }
};

/// A score never falls when a regulator's value rises, so bounds on the values give bounds on it.
template <class Values>
class Scorer {
public:
    explicit Scorer(Values values) : values_(values) {}

    std::optional<Ratio> score(const Rule& rule, Level own_level) const {
        if (rule.empty()) return std::nullopt;
        Ratio total = zero;
        std::optional<bool> initialized;
        for (const auto& item : rule.items) {
            const auto value = score(item.term);
            total = rule.summed ? total + value : std::max(total, value);
            if (item.initializer) initialized = initialized == true || value.numerator > 0;
        }
        return own_level == 0 && initialized == false ? zero : total;
    }

private:
    Ratio score(const Term& term) const {
        return std::visit([&](const auto& form) { return this->score_form(form); }, term.form);
    }

    Ratio score_form(const Regulator& regulator) const { return values_(regulator); }
    Ratio score_form(const Trend& trend) const { return values_(trend); }
    static Ratio score_form(const Constant& constant) { return constant.value; }

    Ratio score_form(const Combination& combination) const {
        if (combination.kind == Combination::Kind::any) return fold(combination.terms, greater);
        Ratio result = score(combination.terms.front());
        for (const auto& term : std::span(combination.terms).subspan(1)) {
            if (result.numerator == 0) break;
            const auto value = score(term);
            result = combination.kind == Combination::Kind::all ? std::min(result, value)
                                                                : result * value;
        }
        return result;
    }

    Ratio score_form(const NecessaryPair& pair) const {
        Ratio least = one;
        Ratio sum = zero;
        for (const auto& term : pair.necessary) {
            const auto value = score(term);
            least = std::min(least, value);
            sum = sum + value;
        }
        if (sum.numerator == 0) return zero;
        if (pair.weighted) return sum + fold(pair.enhancers, std::plus{});
        return std::min(one, std::max(least, fold(pair.enhancers, greater)));
    }

    static Ratio greater(Ratio a, Ratio b) { return std::max(a, b); }

    template <class Combine>
    Ratio fold(const std::vector<Term>& terms, Combine combine) const {
        Ratio result = zero;
        for (const auto& term : terms) result = combine(result, score(term));
        return result;
    }

    Values values_;
};

/// increment × (high - low) × top, rounded up, and at most `top`.
int levels_for(Ratio increment, Ratio high, Ratio low, int top) {
    const auto lead = WideInteger{high.numerator} * low.denominator -
                      WideInteger{low.numerator} * high.denominator;
    const auto wanted = lead * increment.numerator * top;
    const auto unit = WideInteger{high.denominator} * low.denominator * increment.denominator;
    int levels = 1;
    while (levels < top && unit * levels < wanted) ++levels;
    return levels;
}

Level level_asked_by(Ratio score, int top) {
    return static_cast<Level>(score.numerator * top / score.denominator);
}

LevelRange table_levels(const Model& model, const TruthTable& table,
                        std::span<const LevelRange> ranges) {
    std::vector<std::size_t> entries{0};
    std::size_t stride = 1;
    for (const auto& input : table.inputs) {
        const auto [low, high] = ranges[input.element];
        std::vector<std::size_t> longer;
        for (std::size_t level = low; level <= high; ++level) {
            for (const auto entry : entries) longer.push_back(entry + stride * level);
        }
        entries = std::move(longer);
        stride *= model[input.element].levels;
    }
    const auto [least, most] =
        std::ranges::minmax(mapped(entries, [&](std::size_t i) { return table.entries[i].level; }));
    return {least, most};
}

}  // namespace

Ratio value_of(const Regulator& regulator, int level, int top) {
    using Reading = Regulator::Reading;
    Ratio value{level, top};
    if (regulator.reading == Reading::at_top) value = level == top ? one : zero;
    if (regulator.reading == Reading::at_level) value = level == regulator.level ? one : zero;
    if (regulator.reading == Reading::from_level) value = level >= regulator.level ? one : zero;
    return regulator.negated ? value.complement() : value;
}

RuleScores rule_scores(const Model& model, ElementId id, std::span<const Level> state, Past* past) {
    const Scorer scorer(StateValues{model, state, past});
    const auto& rules = model[id].rules;
    return {scorer.score(rules.positive, state[id]), scorer.score(rules.negative, state[id])};
}

std::size_t table_entry(const Model& model, ElementId id, std::span<const Level> state,
                        Past* past) {
    const StateValues values{model, state, past};
    std::size_t entry = 0;
    std::size_t stride = 1;
    for (const auto& input : model[id].table.value().inputs) {
        entry += stride * values.level_of(input);
        stride *= model[input.element].levels;
    }
    return entry;
}

Push push_for(const Response& response, int top, const RuleScores& scores) {
    const auto positive = scores.positive.value_or(zero);
    const auto negative = scores.negative.value_or(zero);
    if (positive > negative) {
        return {Push::Cause::up, levels_for(response.increment, positive, negative, top)};
    }
    if (positive < negative) {
        return {Push::Cause::down, -levels_for(response.increment, negative, positive, top)};
    }

    const int full = response.increment == zero ? 1 : top;
    if (scores.positive && scores.negative) {
        if (response.balancing == Balancing::hold) return {Push::Cause::balance, 0};
        return {Push::Cause::balance, response.balancing == Balancing::increase ? full : -full};
    }
    if (!response.spontaneous) return {Push::Cause::spontaneous, 0};
    return {Push::Cause::spontaneous, scores.negative ? full : -full};
}

Level target_level(const Model& model, ElementId id, std::span<const Level> state) {
    return level_asked_by(rule_scores(model, id, state).positive.value(), model[id].top());
}

Level next_level(const Model& model, ElementId id, std::span<const Level> state) {
    const auto& element = model[id];
    if (element.table) return element.table->entries[table_entry(model, id, state)].level;
    const int move =
        element.response.style == Style::target
            ? std::clamp(target_level(model, id, state) - state[id], -1, 1)
            : push_for(element.response, element.top(), rule_scores(model, id, state)).move;
    return static_cast<Level>(std::clamp(state[id] + move, 0, element.top()));
}

LevelRange attracting_levels(const Model& model, ElementId id, std::span<const LevelRange> ranges) {
    const auto& element = model[id];
    if (element.table) return table_levels(model, *element.table, ranges);

    const auto own = ranges[id];
    const auto score = [&](Sign sign, Bound bound) {
        return Scorer(BoundingValues{model, ranges, bound})
            .score(element.rules[sign], bound == Bound::lower ? own.low : own.high);
    };
    const int top = element.top();
    const auto least = score(Sign::positive, Bound::lower);
    const auto most = score(Sign::positive, Bound::upper);
    if (element.response.style == Style::target) {
        return {level_asked_by(least.value(), top), level_asked_by(most.value(), top)};
    }
    // A push that lasts carries the element to the end of its scale.
    const auto destination = [&](const RuleScores& scores, Level unmoved) {
        const int move = push_for(element.response, top, scores).move;
        return move == 0 ? unmoved : static_cast<Level>(move > 0 ? top : 0);
    };
    return {destination({least, score(Sign::negative, Bound::upper)}, own.low),
            destination({most, score(Sign::negative, Bound::lower)}, own.high)};
}

}  // namespace tutti
