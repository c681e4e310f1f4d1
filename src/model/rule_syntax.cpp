#include "tutti/model/rule_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tutti/core/collections.hpp"
#include "tutti/core/overloaded.hpp"
#include "tutti/core/scanner.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

class RuleParser {
public:
    RuleParser(std::string_view text, const Model& model, const NameIndex& names)
        : scanner_(text), model_(model), names_(names) {}

    Rule rule() {
        Rule rule;
        if (scanner_.at_end()) return rule;
        do {
            add_item(rule);
        } while (scanner_.accept(","));
        if (!scanner_.at_end()) {
            refuse_arithmetic();
            scanner_.fail("expected ',' or the end; separate regulators by commas");
        }
        return rule;
    }

private:
    void add_item(Rule& rule) {
        if (!scanner_.accept("{")) return rule.items.push_back({term()});
        auto braced = list("}");
        if (scanner_.sees("[")) return rule.items.push_back({pair(std::move(braced))});
        for (auto& initializer : braced) rule.items.push_back({std::move(initializer), true});
    }

    Term term() {
        if (scanner_.accept("(")) return {AllOf{list(")")}};
        if (scanner_.accept("{")) return pair(list("}"));
        return {regulator()};
    }

    Term pair(std::vector<Term> necessary) {
        scanner_.expect("[", "an initializer {A} cannot stand inside brackets, only a pair {A}[B]");
        return {NecessaryPair{std::move(necessary), list("]")}};
    }

    std::vector<Term> list(std::string_view closer) {
        std::vector<Term> terms;
        do {
            terms.push_back(scanner_.nested([&] { return term(); }));
        } while (scanner_.accept(","));
        refuse_arithmetic();
        scanner_.expect(closer, "close the bracket, or separate regulators by commas");
        return terms;
    }

    Regulator regulator() {
        Regulator regulator{.element{}, .negated = scanner_.accept("!")};
        if (scanner_.sees("(")) scanner_.fail("'!' applies to one name only; write !A,!B for !(A,B)");
        if (scanner_.sees("?")) refuse("trends (?A)");

        const auto start = scanner_.position();
        const auto name = scanner_.take_word();
        if (!std::ranges::any_of(name, is_letter)) {
            if (scanner_.sees("~")) refuse("propagation delays (d~A)");
            if (name.empty() && !scanner_.sees(".")) scanner_.fail("expected a regulator's name");
            scanner_.take_decimal();
            refuse_arithmetic();
            refuse("constants");
        }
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

    void refuse_arithmetic() const {
        if (scanner_.sees("+")) refuse("sums (A+B), and A+ for A^,");
        if (scanner_.sees("*")) refuse("weights and products (0.5*A)");
        if (scanner_.sees("&")) refuse("trends (w&w*A)");
    }

    [[noreturn]] void refuse(std::string_view notation) const {
        scanner_.fail(fmt::format(
            "{} are not supported; write the rule with A,B for OR, (A,B) for AND and !A for NOT",
            notation));
    }

    Scanner scanner_;
    const Model& model_;
    const NameIndex& names_;
};

std::string print_term(const Term& term, const Model& model) {
    const auto print_list = [&](const std::vector<Term>& terms) {
        const auto texts = mapped(terms, [&](const Term& inner) { return print_term(inner, model); });
        return fmt::format("{}", fmt::join(texts, ","));
    };
    return std::visit(
        Overloaded{
            [&](const Regulator& regulator) {
                auto text = (regulator.negated ? "!" : "") + model[regulator.element].variable;
                if (regulator.reading == Regulator::Reading::at_top) text += '^';
                if (regulator.reading == Regulator::Reading::at_level) {
                    text += fmt::format("={}", regulator.level);
                }
                return text;
            },
            [&](const AllOf& all) { return fmt::format("({})", print_list(all.terms)); },
            [&](const NecessaryPair& pair) {
                return fmt::format("{{{}}}[{}]", print_list(pair.necessary),
                                   print_list(pair.enhancers));
            },
        },
        term.form);
}

}  // namespace

Rule parse_rule(std::string_view text, const Model& model, const NameIndex& names) {
    return RuleParser(text, model, names).rule();
}

std::string print_rule(const Rule& rule, const Model& model) {
    const auto texts = mapped(rule.items, [&](const Rule::Item& item) {
        const auto text = print_term(item.term, model);
        return item.initializer ? fmt::format("{{{}}}", text) : text;
    });
    return fmt::format("{}", fmt::join(texts, ","));
}

}  // namespace tutti
