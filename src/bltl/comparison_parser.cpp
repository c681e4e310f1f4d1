#include "bltl/comparison_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/core/text.hpp"

namespace tutti {
namespace {

using Kind = Comparison::Token::Kind;
using Relation = Comparison::Relation;

/// Longer spellings come before those that they begin with.
constexpr std::array<std::pair<std::string_view, Relation>, 7> relations{{
    {"==", Relation::equal},
    {"~=", Relation::unequal},
    {"!=", Relation::unequal},
    {"<=", Relation::at_most},
    {">=", Relation::at_least},
    {"<", Relation::less},
    {">", Relation::greater},
}};

class ComparisonParser {
public:
    ComparisonParser(Scanner& scanner, const NameIndex& names) : scanner_(scanner), names_(names) {}

    Comparison comparison() {
        sum();
        result_.relation = relation();
        sum();
        return std::move(result_);
    }

private:
    Relation relation() {
        for (const auto& [spelling, meaning] : relations) {
            if (scanner_.accept(spelling)) return meaning;
        }
        if (scanner_.sees("=")) scanner_.fail("a single '=' compares nothing; write '=='");
        scanner_.fail("expected a comparison; write one like A==1 or A>=B");
    }

    void sum() {
        if (scanner_.sees("-")) {
            result_.tokens.push_back({Kind::number, 0});
        } else {
            scanner_.accept("+");
            product();
        }
        while (!scanner_.sees("->")) {
            const auto operation = accept_either("+", Kind::add, "-", Kind::subtract);
            if (!operation) return;
            product();
            result_.tokens.push_back({*operation});
        }
    }

    void product() {
        atom();
        while (const auto operation = accept_either("*", Kind::multiply, "/", Kind::divide)) {
            atom();
            result_.tokens.push_back({*operation});
        }
    }

    std::optional<Kind> accept_either(std::string_view first, Kind first_kind,
                                      std::string_view second, Kind second_kind) {
        if (scanner_.accept(first)) return first_kind;
        if (scanner_.accept(second)) return second_kind;
        return std::nullopt;
    }

    void atom() {
        if (scanner_.accept("(")) {
            scanner_.nested([&] { sum(); });
            return scanner_.expect(")", "close the bracket");
        }
        // A name may begin with a digit, as 4EBP1 does.
        const auto word = Scanner(scanner_).take_word();
        if (!word.empty() && !std::ranges::all_of(word, is_digit)) return variable();

        const auto start = scanner_.position();
        const auto number = parse_number(scanner_.take_decimal());
        if (!number) scanner_.fail_at(start, "expected an element's name or a number");
        result_.tokens.push_back({Kind::number, *number});
    }

    void variable() {
        const auto start = scanner_.position();
        const auto name = scanner_.take_word();
        const auto place = names_.find(name);
        if (!place && name == "step") return result_.tokens.push_back({Kind::step});
        if (!place) scanner_.fail_at(start, names_.complaint(name));

        auto& variables = result_.variables;
        const auto index = std::ranges::find(variables, *place) - variables.begin();
        if (std::cmp_equal(index, variables.size())) variables.push_back(*place);
        result_.tokens.push_back({Kind::variable, 0, static_cast<std::uint32_t>(index)});
    }

    Scanner& scanner_;
    const NameIndex& names_;
    Comparison result_;
};

}  // namespace

Comparison parse_comparison(Scanner& scanner, const NameIndex& names) {
    return ComparisonParser(scanner, names).comparison();
}

}  // namespace tutti
