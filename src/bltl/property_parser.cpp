#include <fmt/core.h>

#include <algorithm>

#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "bltl/comparison_parser.hpp"
#include "bltl/property.hpp"

namespace tutti {
namespace {

using NodeId = Formula::NodeId;

/// Comments become spaces, so that positions stay true.
std::string without_comments(std::string_view text) {
    std::string code(text);
    bool in_comment = false;
    for (char& c : code) {
        in_comment = c == '#' || (in_comment && c != '\n');
        if (in_comment) c = ' ';
    }
    return code;
}

class PropertyParser {
public:
    PropertyParser(std::string_view text, const NameIndex& names) : scanner_(text), names_(names) {}

    Property property() {
        Property property;
        property.threshold = threshold();
        implication();
        if (property.threshold) close("]");
        if (!scanner_.at_end()) fail_after_formula("the end");
        if (horizon(formula_) > max_steps) {
            scanner_.fail_at(0, fmt::format("the bounds add up to more than {}; shorten them",
                                            counted(max_steps, "step")));
        }
        property.formula = std::move(formula_);
        return property;
    }

private:
    /// Only the bracket after it tells `P>=1 [...]` from a comparison on an element named P.
    std::optional<Threshold> threshold() {
        Scanner ahead = scanner_;
        if (!ahead.accept("P")) return std::nullopt;
        const bool at_least = ahead.accept(">");
        if (!at_least && !ahead.accept("<")) return std::nullopt;
        const bool inclusive = ahead.accept("=");
        const auto start = ahead.position();
        const auto probability = parse_number(ahead.take_decimal());
        if (!probability || !ahead.accept("[")) return std::nullopt;

        if (*probability > 1 || *probability == (at_least == inclusive ? 0 : 1)) {
            ahead.fail_at(start,
                          "no model could change this verdict; give a probability "
                          "between 0 and 1");
        }
        scanner_ = ahead;
        return Threshold{at_least ? Threshold::Side::at_least : Threshold::Side::at_most,
                         *probability};
    }

    NodeId implication() {
        const auto premise = disjunction();
        if (!scanner_.accept("->") && !scanner_.accept("=>")) return premise;
        const auto fails = add(Formula::Not{premise});
        return add(Formula::Or{fails, scanner_.nested([&] { return implication(); })});
    }

    NodeId disjunction() {
        auto left = conjunction();
        while (accept_connective("|")) left = add(Formula::Or{left, conjunction()});
        return left;
    }

    NodeId conjunction() {
        auto left = until();
        while (accept_connective("&")) left = add(Formula::And{left, until()});
        return left;
    }

    /// Single or doubled.
    bool accept_connective(std::string_view symbol) {
        if (!scanner_.accept(symbol)) return false;
        scanner_.accept(symbol);
        return true;
    }

    NodeId until() {
        auto left = unary();
        while (const auto within = bound_of("U")) {
            left = add(Formula::Until{*within, left, unary()});
        }
        return left;
    }

    NodeId unary() {
        const auto operand = [&] { return scanner_.nested([&] { return unary(); }); };
        if (scanner_.accept("~") || scanner_.accept("!")) return add(Formula::Not{operand()});
        if (const auto within = bound_of("F")) return add(Formula::Eventually{*within, operand()});
        if (const auto within = bound_of("G")) return add(Formula::Always{*within, operand()});
        if (const auto rows = next_rows()) return add(Formula::Next{*rows, operand()});

        const auto word = Scanner(scanner_).take_word();
        if (is_one_of(word, {"true", "false"}) && !names_.find(word)) {
            return add(Formula::Constant{is_one_of(scanner_.take_word(), {"true"})});
        }
        if (scanner_.sees("(") && !bracket_holds_arithmetic()) {
            scanner_.accept("(");
            const auto inner = scanner_.nested([&] { return implication(); });
            close(")");
            return inner;
        }
        formula_.comparisons.push_back(parse_comparison(scanner_, names_));
        return add(Formula::Holds{Id<Comparison>(formula_.comparisons.size() - 1)});
    }

    /// A bracket belongs to a sum if arithmetic or a relation follows its partner.
    bool bracket_holds_arithmetic() const {
        const auto text = scanner_.rest();
        std::size_t end = 0;
        for (int depth = 0; end < text.size() && (end == 0 || depth > 0); ++end) {
            if (text[end] == '(') ++depth;
            if (text[end] == ')') --depth;
        }
        const Scanner after(text.substr(end));
        return !after.sees("->") && !after.sees("=>") &&
               after.rest().substr(0, 1).find_first_of("+-*/=<>~!") == 0;
    }

    std::optional<Window> bound_of(std::string_view letter) {
        Scanner ahead = scanner_;
        if (!ahead.accept(letter) || !(ahead.sees("[") || ahead.sees("("))) return std::nullopt;
        scanner_ = ahead;
        const auto start = scanner_.position();
        scanner_.expect(
            "[", fmt::format("give a bound in steps, as in {0}[100] or {0}[50,100]", letter));
        Window window{0, bound()};
        if (scanner_.accept(",")) window = {window.to, bound()};
        scanner_.expect("]", "write the bound in plain digits");
        if (window.from > window.to) {
            scanner_.fail_at(start, "this interval is empty; put the smaller bound first");
        }
        return window;
    }

    double bound() {
        const auto start = scanner_.position();
        const auto digits = scanner_.take_decimal();
        const auto steps = parse_number(digits);
        if (!steps) scanner_.fail_at(start, "expected a bound; give a number of steps");
        // In F[1,000] the comma is no interval's.
        if (digits.size() == 3 && digits.front() == '0' && is_digit(digits[1])) {
            scanner_.fail_at(start, "write the bound without a thousands separator");
        }
        return *steps;
    }

    /// `X p` or `X[k] p`. Before a relation or arithmetic, X is an element's name.
    std::optional<Row> next_rows() {
        Scanner ahead = scanner_;
        if (ahead.take_word() != "X" || ahead.at_end()) return std::nullopt;
        const char next = ahead.rest().front();
        const bool negation =
            (next == '!' || next == '~') && !ahead.rest().substr(1).starts_with('=');
        if (!negation && next != '[' && next != '(' && !is_name_character(next)) {
            return std::nullopt;
        }
        scanner_ = ahead;
        if (!scanner_.accept("[")) return 1;
        const auto rows = parse_count(scanner_.take_decimal());
        if (!rows) scanner_.fail("expected a whole number of steps");
        scanner_.expect("]", "give X one bound");
        return rows;
    }

    void close(std::string_view bracket) {
        if (!scanner_.accept(bracket)) fail_after_formula(fmt::format("'{}'", bracket));
    }

    [[noreturn]] void fail_after_formula(std::string_view expected) const {
        scanner_.fail(fmt::format(
            "expected {}; pair the brackets, and join conditions with &, |, -> or U[steps]",
            expected));
    }

    NodeId add(Formula::Node node) {
        formula_.nodes.push_back(node);
        return NodeId(formula_.nodes.size() - 1);
    }

    Scanner scanner_;
    const NameIndex& names_;
    Formula formula_;
};

}  // namespace

Property parse_property(std::string_view text, const NameIndex& names) {
    const auto code = without_comments(text);
    auto property = PropertyParser(code, names).property();
    property.text = text;
    return property;
}

Property settling_property(const Model& model, const NameIndex& names, SettledLevel settled) {
    const auto& variable = model[settled.element].variable;
    auto property = parse_property(fmt::format("{}=={}", variable, settled.level), names);
    property.text = fmt::format("{} settles at {}", variable, settled.level);
    property.settled = settled;
    return property;
}

std::string late_level_formula(const Model& model, SettledLevel wanted, Row steps) {
    return fmt::format("G[{},{}]({}=={})", steps - steps / 10, steps,
                       model[wanted.element].variable, wanted.level);
}

}  // namespace tutti
