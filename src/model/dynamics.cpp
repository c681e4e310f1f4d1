#include "tutti/model/dynamics.hpp"

#include <algorithm>

#include "tutti/core/overloaded.hpp"

namespace tutti {
namespace {

constexpr Ratio zero{0};
constexpr Ratio one{1};

class Scorer {
public:
    Scorer(const Model& model, std::span<const Level> state) : model_(model), state_(state) {}

    std::optional<Ratio> score(const Rule& rule, Level own_level) const {
        if (rule.empty()) return std::nullopt;
        Ratio best = zero;
        std::optional<Ratio> best_initializer;
        for (const auto& item : rule.items) {
            const auto value = score(item.term);
            best = std::max(best, value);
            if (item.initializer) best_initializer = std::max(best_initializer.value_or(zero), value);
        }
        return own_level == 0 && best_initializer == zero ? zero : best;
    }

private:
    struct Range {
        Ratio least = one;
        Ratio greatest = zero;
    };

    Range range_of(const std::vector<Term>& terms) const {
        Range range;
        for (const auto& term : terms) {
            const auto value = score(term);
            range = {std::min(range.least, value), std::max(range.greatest, value)};
        }
        return range;
    }

    Ratio score(const Term& term) const {
        return std::visit(
            Overloaded{
                [&](const Regulator& regulator) {
                    const auto id = regulator.element;
                    return value_of(regulator, state_[id], model_[id].top());
                },
                [&](const AllOf& all) { return range_of(all.terms).least; },
                [&](const NecessaryPair& pair) {
                    const auto necessary = range_of(pair.necessary);
                    if (necessary.greatest == zero) return zero;
                    return std::max(necessary.least, range_of(pair.enhancers).greatest);
                },
            },
            term.form);
    }

    const Model& model_;
    std::span<const Level> state_;
};

}  // namespace

Ratio value_of(const Regulator& regulator, int level, int top) {
    Ratio value{level, top};
    if (regulator.reading == Regulator::Reading::at_top) value = level == top ? one : zero;
    if (regulator.reading == Regulator::Reading::at_level) {
        value = level == regulator.level ? one : zero;
    }
    return regulator.negated ? one - value : value;
}

int move_for(const Response& response, int top, const BySign<std::optional<Ratio>>& scores) {
    const bool stepwise = response.increment == zero;
    const auto size = [&](Ratio lead) {
        if (stepwise) return 1;
        const auto levels = (response.increment * lead * Ratio{top}).ceiling();
        return static_cast<int>(std::min<std::int64_t>(levels, top));
    };
    const auto positive = scores.positive.value_or(zero);
    const auto negative = scores.negative.value_or(zero);
    if (positive > negative) return size(positive - negative);
    if (positive < negative) return -size(negative - positive);

    const int full = stepwise ? 1 : top;
    if (scores.positive && scores.negative) {
        if (response.balancing == Balancing::hold) return 0;
        return response.balancing == Balancing::increase ? full : -full;
    }
    if (!response.spontaneous) return 0;
    return scores.negative ? full : -full;
}

Level next_level(const Model& model, ElementId id, std::span<const Level> state) {
    const auto& element = model[id];
    const Scorer scorer(model, state);
    const int move = move_for(element.response, element.top(),
                              {scorer.score(element.rules.positive, state[id]),
                               scorer.score(element.rules.negative, state[id])});
    return static_cast<Level>(std::clamp(state[id] + move, 0, element.top()));
}

}  // namespace tutti
