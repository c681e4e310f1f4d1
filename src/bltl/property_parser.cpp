#include <fmt/core.h>

#include <algorithm>

#include "bltl/comparison_parser.hpp"
#include "tutti/bltl/property.hpp"
#include "tutti/core/scanner.hpp"
#include "tutti/core/text.hpp"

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
        disjunction();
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
            ahead.fail_at(start, "no model could change this verdict; give a probability "
                                 "between 0 and 1");
        }
        scanner_ = ahead;
        return Threshold{at_least ? Threshold::Side::at_least : Threshold::Side::at_most, *probability};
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

    bool accept_connective(std::string_view symbol) {
        if (!scanner_.accept(symbol)) return false;
        if (scanner_.sees(symbol)) {
            scanner_.fail(fmt::format("'{0}{0}' is not supported; write '{0}'", symbol));
        }
        return true;
    }

    NodeId until() {
        auto left = unary();
        while (const auto within = bound_of("U")) left = add(Formula::Until{*within, left, unary()});
        return left;
    }

    NodeId unary() {
        const auto operand = [&] { return scanner_.nested([&] { return unary(); }); };
        if (scanner_.accept("~")) return add(Formula::Not{operand()});
        if (const auto within = bound_of("F")) return add(Formula::Eventually{*within, operand()});
        if (const auto within = bound_of("G")) return add(Formula::Always{*within, operand()});
        if (scanner_.sees("!")) scanner_.fail("'!' is not supported; write '~'");
        if (sees_operator("X")) scanner_.fail("the next operator X is not supported; use F or G");

        const auto word = Scanner(scanner_).take_word();
        if (is_one_of(word, {"true", "false"}) && !names_.find(word)) {
            return add(Formula::Constant{is_one_of(scanner_.take_word(), {"true"})});
        }
        if (scanner_.sees("(") && !bracket_holds_arithmetic()) {
            scanner_.accept("(");
            const auto inner = scanner_.nested([&] { return disjunction(); });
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

    bool sees_operator(std::string_view letter) const {
        Scanner ahead = scanner_;
        return ahead.accept(letter) && (ahead.sees("[") || ahead.sees("("));
    }

    std::optional<double> bound_of(std::string_view letter) {
        if (!sees_operator(letter)) return std::nullopt;
        scanner_.accept(letter);
        scanner_.expect("[", fmt::format("give a bound in steps, as in {}[100]", letter));
        const auto within = parse_number(scanner_.take_decimal());
        if (!within) scanner_.fail("expected a bound; give a number of steps");
        if (scanner_.sees(",")) scanner_.fail("interval bounds are not supported; give one number");
        scanner_.expect("]", "write the bound in plain digits");
        return within;
    }

    void close(std::string_view bracket) {
        if (!scanner_.accept(bracket)) fail_after_formula(fmt::format("'{}'", bracket));
    }

    [[noreturn]] void fail_after_formula(std::string_view expected) const {
        if (scanner_.sees("->") || scanner_.sees("=>")) {
            scanner_.fail("implication is not supported; write ~(p)|(q)");
        }
        scanner_.fail(fmt::format(
            "expected {}; pair the brackets, and join conditions with &, | or U[steps]", expected));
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

}  // namespace tutti
