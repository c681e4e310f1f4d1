#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/core/overloaded.hpp"
#include "model/dynamics.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// Two scores, an increment and a number of levels must multiply within 127 bits.
constexpr double largest_numerator = 0x1p45;

/// A multiple of every denominator that a term can give, and a bound on its value.
struct Reach {
    std::int64_t denominator = 1;
    double value = 0;
};

Reach checked(double denominator, double value) {
    if (denominator * std::max(value, 1.0) > largest_numerator) {
        throw InputError("this rule is too fine to compute exactly; use fewer decimals or factors");
    }
    return {static_cast<std::int64_t>(denominator), value};
}

Reach operator+(Reach a, Reach b) {
    const auto factor = a.denominator / std::gcd(a.denominator, b.denominator);
    return checked(static_cast<double>(factor) * static_cast<double>(b.denominator),
                   a.value + b.value);
}

Reach operator*(Reach a, Reach b) {
    return checked(static_cast<double>(a.denominator) * static_cast<double>(b.denominator),
                   std::max(a.value, 1.0) * std::max(b.value, 1.0));
}

Reach reach_of(Ratio ratio) {
    const auto denominator = static_cast<double>(ratio.denominator);
    return checked(denominator, std::abs(static_cast<double>(ratio.numerator)) / denominator);
}

Reach reach_of(const Term& term, const Model& model) {
    const auto of_regulator = [&](const Regulator& one) {
        return Reach{model[one.element].top(), 1};
    };
    // A sum bounds a minimum or maximum too.
    const auto of_sum = [&](const std::vector<Term>& terms) {
        Reach total;
        for (const auto& inner : terms) total = total + reach_of(inner, model);
        return total;
    };
    return std::visit(
        Overloaded{
            of_regulator,
            [](const Constant& constant) { return reach_of(constant.value); },
            [&](const Trend& trend) {
                return (reach_of(trend.change_weight) + reach_of(trend.value_weight)) *
                       of_regulator(trend.regulator);
            },
            [&](const Combination& combination) {
                if (combination.kind != Combination::Kind::product) {
                    return of_sum(combination.terms);
                }
                Reach product;
                for (const auto& inner : combination.terms) {
                    product = product * reach_of(inner, model);
                }
                return product;
            },
            [&](const NecessaryPair& pair) {
                return of_sum(pair.necessary) + of_sum(pair.enhancers);
            },
        },
        term.form);
}

}  // namespace

void check_precision(const Rule& rule, const Model& model) {
    Reach total;
    for (const auto& item : rule.items) total = total + reach_of(item.term, model);
}

}  // namespace tutti
