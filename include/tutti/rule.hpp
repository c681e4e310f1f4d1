#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "tutti/id.hpp"
#include "tutti/ratio.hpp"

namespace tutti {

using ElementId = Id<struct ElementTag>;
using Level = std::uint8_t;

struct Term;

/// `A`, `A^`, `A=k` or "A is at least k", each perhaps under `!`.
struct Regulator {
    enum class Reading : std::uint8_t { value, at_top, at_level, from_level };

    ElementId element;
    bool negated = false;
    Reading reading = Reading::value;
    Level level = 0;
    std::optional<std::uint32_t> lag{};  ///< the d of `d~A`

    std::strong_ordering operator<=>(const Regulator&) const = default;
    void fields(auto&& visit) { visit(element, negated, reading, level, lag); }
};

struct Constant {
    Ratio value;

    bool operator==(const Constant&) const = default;
    void fields(auto&& visit) { visit(value); }
};

/// `tw&lw*A`: the value and its change since the target was last evaluated, each weighted.
struct Trend {
    Regulator regulator;
    bool absence = false;  ///< `?A`: 1 at level 0, else 0
    Ratio change_weight{0};
    Ratio value_weight{1};

    bool operator==(const Trend&) const = default;
    void fields(auto&& visit) { visit(regulator, absence, change_weight, value_weight); }
};

/// The least, the greatest or the product of some terms.
struct Combination {
    enum class Kind : std::uint8_t { all, any, product };

    Kind kind = Kind::all;
    std::vector<Term> terms;

    bool operator==(const Combination&) const = default;
    void fields(auto&& visit) { visit(kind, terms); }
};

/// `{N}[E]`: enhancers count only while some necessary term is above zero.
struct NecessaryPair {
    std::vector<Term> necessary;
    std::vector<Term> enhancers;
    bool weighted = false;  ///< then its terms add up

    bool operator==(const NecessaryPair&) const = default;
    void fields(auto&& visit) { visit(necessary, enhancers, weighted); }
};

struct Term {
    std::variant<Regulator, Constant, Trend, Combination, NecessaryPair> form;

    bool operator==(const Term&) const = default;
    void fields(auto&& visit) { visit(form); }
};

/// The greatest of its items, or their sum. A rule without items is no rule.
struct Rule {
    struct Item {
        Term term;
        /// `{A}`: an element at level 0 ignores the rule until an initializer is above zero.
        bool initializer = false;

        bool operator==(const Item&) const = default;
        void fields(auto&& visit) { visit(term, initializer); }
    };

    std::vector<Item> items;
    bool summed = false;

    bool empty() const { return items.empty(); }

    bool operator==(const Rule&) const = default;
    void fields(auto&& visit) { visit(items, summed); }
};

/// Every term of the rule, at any depth, from left to right.
std::vector<const Term*> terms_in(const Rule& rule);

/// Every mention of a regulator, from left to right.
std::vector<Regulator> regulators_in(const Rule& rule);

/// Whether the rule only takes minima and maxima of present values between 0 and 1.
bool is_logical(const Rule& rule);

}  // namespace tutti
