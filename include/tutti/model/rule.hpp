#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "tutti/core/id.hpp"

namespace tutti {

using ElementId = Id<struct ElementTag>;
using Level = std::uint8_t;

struct Term;

/// `A`, `A^` or `A=k`, each perhaps under `!`.
struct Regulator {
    enum class Reading : std::uint8_t { value, at_top, at_level };

    ElementId element;
    bool negated = false;
    Reading reading = Reading::value;
    Level level = 0;  ///< the k of `A=k`

    void fields(auto&& visit) { visit(element, negated, reading, level); }
};

/// `(A,B)`: the least of the terms.
struct AllOf {
    std::vector<Term> terms;

    void fields(auto&& visit) { visit(terms); }
};

/// `{N}[E]`: enhancers count only while some necessary term is above zero.
struct NecessaryPair {
    std::vector<Term> necessary;
    std::vector<Term> enhancers;

    void fields(auto&& visit) { visit(necessary, enhancers); }
};

struct Term {
    std::variant<Regulator, AllOf, NecessaryPair> form;

    void fields(auto&& visit) { visit(form); }
};

/// The greatest of its items. A rule without items is no rule.
struct Rule {
    struct Item {
        Term term;
        /// `{A}`: an element at level 0 ignores the rule until an initializer is above zero.
        bool initializer = false;

        void fields(auto&& visit) { visit(term, initializer); }
    };

    std::vector<Item> items;

    bool empty() const { return items.empty(); }

    void fields(auto&& visit) { visit(items); }
};

/// Every mention of a regulator, from left to right.
std::vector<Regulator> regulators_in(const Rule& rule);

}  // namespace tutti
