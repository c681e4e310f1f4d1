#include <fmt/core.h>

#include <cassert>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "model/rule_syntax.hpp"

namespace tutti {
namespace {

class RulePrinter {
public:
    explicit RulePrinter(const Model& model) : model_(model) {}

    std::string print(const Term& term) const {
        return std::visit([&](const auto& form) { return this->print_form(form); }, term.form);
    }

private:
    std::string print(const std::vector<Term>& terms, std::string_view separator) const {
        const auto texts = mapped(terms, [&](const Term& term) { return print(term); });
        return joined(texts, separator);
    }

    std::string print_form(const Regulator& regulator) const {
        assert(regulator.reading != Regulator::Reading::from_level);
        std::string text = regulator.negated ? "!" : "";
        if (regulator.lag) text += fmt::format("{}~", *regulator.lag);
        text += model_[regulator.element].variable;
        if (regulator.reading == Regulator::Reading::at_top) text += '^';
        if (regulator.reading == Regulator::Reading::at_level) {
            text += fmt::format("={}", regulator.level);
        }
        return text;
    }

    static std::string print_form(const Constant& constant) {
        return print_decimal(constant.value);
    }

    std::string print_form(const Trend& trend) const {
        return fmt::format("{}&{}*{}{}", print_decimal(trend.change_weight),
                           print_decimal(trend.value_weight), trend.absence ? "?" : "",
                           print_form(trend.regulator));
    }

    std::string print_form(const Combination& combination) const {
        if (combination.kind == Combination::Kind::product) return print(combination.terms, "*");
        const auto terms = print(combination.terms, ",");
        // Brackets always mean AND, but this pair is the OR of terms that are 0 or 1.
        return combination.kind == Combination::Kind::all ? '(' + terms + ')'
                                                          : '{' + terms + "}[1]";
    }

    std::string print_form(const NecessaryPair& pair) const {
        return fmt::format("{{{}}}[{}]", print(pair.necessary, ","), print(pair.enhancers, ","));
    }

    const Model& model_;
};

}  // namespace

std::string print_rule(const Rule& rule, const Model& model) {
    const auto texts = mapped(rule.items, [&](const Rule::Item& item) {
        const auto text = RulePrinter(model).print(item.term);
        return item.initializer ? '{' + text + '}' : text;
    });
    return joined(texts, rule.summed ? "+" : ",");
}

}  // namespace tutti
