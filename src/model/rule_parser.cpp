#include <fmt/core.h>

#include <algorithm>

#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "model/dynamics.hpp"
#include "model/rule_syntax.hpp"

namespace tutti {
namespace {

bool is_weighted(const Term& term) {
    const auto* product = std::get_if<Combination>(&term.form);
    return product != nullptr && product->kind == Combination::Kind::product &&
           std::ranges::any_of(product->terms, [](const Term& factor) {
               return std::holds_alternative<Constant>(factor.form);
           });
}

class RuleParser {
public:
    RuleParser(std::string_view text, const Model& model, const NameIndex& names)
        : scanner_(text), model_(model), names_(names) {}

    Rule rule() {
        Rule rule;
        if (scanner_.at_end()) return rule;
        add_item(rule);
        rule.summed = scanner_.sees("+");
        while (scanner_.accept(rule.summed ? "+" : ",")) {
            if (rule.summed && (scanner_.at_end() || scanner_.sees(","))) fail_at_plus();
            add_item(rule);
        }
        if (scanner_.sees("+") || scanner_.sees(",")) fail_at_plus();
        if (!scanner_.at_end()) {
            scanner_.fail("expected ',' or the end; separate regulators by commas");
        }
        return rule;
    }

private:
    void add_item(Rule& rule) {
        if (!scanner_.accept("{")) return rule.items.push_back({term()});
        auto braced = list("}");
        if (scanner_.sees("[")) return rule.items.push_back({product(pair(std::move(braced)))});
        for (auto& initializer : braced) rule.items.push_back({std::move(initializer), true});
    }

    Term term() { return product(factor()); }

    Term product(Term first) {
        std::vector<Term> factors;
        factors.push_back(std::move(first));
        while (scanner_.accept("*")) factors.push_back(factor());
        if (factors.size() == 1) return std::move(factors.front());

        // Beside a trend, every name is read as one.
        if (std::ranges::any_of(
                factors, [](const Term& one) { return std::holds_alternative<Trend>(one.form); })) {
            for (auto& one : factors) {
                if (const auto* plain = std::get_if<Regulator>(&one.form)) one = {Trend{*plain}};
            }
        }
        return {Combination{Combination::Kind::product, std::move(factors)}};
    }

    Term factor() {
        if (scanner_.accept("(")) return {Combination{Combination::Kind::all, list(")")}};
        if (scanner_.accept("{")) return pair(list("}"));
        if (scanner_.sees("?")) return trend(Ratio{0}, Ratio{1});
        if (!scanner_.sees("-") && !sees_weight()) return {regulator()};

        const auto start = scanner_.position();
        const bool negative = scanner_.accept("-");
        const auto number = weight();
        if (scanner_.accept("&")) {
            const auto value_weight = weight();
            scanner_.expect("*", "write a trend as in 1&0.5*A");
            return trend(negative ? -number : number, value_weight);
        }
        if (negative) {
            scanner_.fail_at(start, "a weight cannot be negative; move the term to the other rule");
        }
        return {Constant{number}};
    }

    /// A name may begin with a digit, as 4EBP1 does, and so does the lag of `3~A`.
    bool sees_weight() const {
        Scanner ahead = scanner_;
        const auto word = ahead.take_word();
        if (word.empty()) return ahead.sees(".");
        return std::ranges::all_of(word, is_digit) && !ahead.sees("~");
    }

    Ratio weight() {
        const auto start = scanner_.position();
        const auto number = parse_decimal(scanner_.take_decimal());
        if (!number) {
            scanner_.fail_at(start, "expected a weight of 0 or more, in at most 15 digits");
        }
        return *number;
    }

    Term trend(Ratio change_weight, Ratio value_weight) {
        const bool absence = scanner_.accept("?");
        return {Trend{regulator(), absence, change_weight, value_weight}};
    }

    Term pair(std::vector<Term> necessary) {
        scanner_.expect("[", "an initializer {A} cannot stand inside brackets, only a pair {A}[B]");
        NecessaryPair pair{std::move(necessary), list("]")};
        pair.weighted = std::ranges::any_of(pair.necessary, is_weighted) ||
                        std::ranges::any_of(pair.enhancers, is_weighted);
        return {std::move(pair)};
    }

    std::vector<Term> list(std::string_view closer) {
        std::vector<Term> terms;
        do {
            terms.push_back(scanner_.nested([&] { return term(); }));
        } while (scanner_.accept(","));
        if (scanner_.sees("+")) fail_at_plus();
        scanner_.expect(closer, "close the bracket, or separate regulators by commas");
        return terms;
    }

    Regulator regulator() {
        Regulator regulator{.element{}, .negated = scanner_.accept("!")};
        if (scanner_.sees("(")) {
            scanner_.fail("'!' applies to one name only; write !A,!B for !(A,B)");
        }

        auto start = scanner_.position();
        auto name = scanner_.take_word();
        if (scanner_.accept("~")) {
            regulator.lag = parse_count(name);
            if (!regulator.lag || *regulator.lag > max_delay) {
                scanner_.fail_at(start, fmt::format("give a delay from 0 to {} steps", max_delay));
            }
            regulator.negated = regulator.negated != scanner_.accept("!");
            start = scanner_.position();
            name = scanner_.take_word();
        }
        if (name.empty()) scanner_.fail("expected a regulator's name");
        const auto id = names_.find(name);
        if (!id) scanner_.fail_at(start, "regulator " + names_.complaint(name));
        regulator.element = ElementId(*id);

        if (scanner_.accept("^")) {
            regulator.reading = Regulator::Reading::at_top;
        } else if (scanner_.accept("=")) {
            regulator.reading = Regulator::Reading::at_level;
            regulator.level = level_of(model_[regulator.element]);
        }
        return regulator;
    }

    Level level_of(const Element& element) {
        const auto start = scanner_.position();
        const auto level = parse_count(scanner_.take_word());
        if (!level || *level > static_cast<unsigned>(element.top())) {
            scanner_.fail_at(start, fmt::format("give a level of '{}', from 0 to {}",
                                                element.variable, element.top()));
        }
        return static_cast<Level>(*level);
    }

    [[noreturn]] void fail_at_plus() const {
        scanner_.fail(
            "'+' adds the items of a whole rule, and cannot be mixed with ',' between "
            "them; for \"A at its top level\" write A^");
    }

    Scanner scanner_;
    const Model& model_;
    const NameIndex& names_;
};

}  // namespace

Rule parse_rule(std::string_view text, const Model& model, const NameIndex& names) {
    auto rule = RuleParser(text, model, names).rule();
    check_precision(rule, model);
    return rule;
}

}  // namespace tutti
