#pragma once

#include <variant>
#include <vector>

#include "base/core/signal.hpp"
#include "bltl/comparison.hpp"
#include "tutti/id.hpp"

namespace tutti {

/// The longest run that a formula may ask for.
inline constexpr Row max_steps = 10'000'000;

/// A span of time from now, with both its ends. It begins with the row in force at `from`.
struct Window {
    double from = 0;
    double to = 0;

    void fields(auto&& visit) { visit(from, to); }
};

/// A formula of bounded linear temporal logic.
struct Formula {
    using NodeId = Id<struct FormulaNodeTag>;

    struct Constant {
        bool value = false;
        void fields(auto&& visit) { visit(value); }
    };
    struct Holds {
        Id<Comparison> comparison;
        void fields(auto&& visit) { visit(comparison); }
    };
    struct Not {
        NodeId operand;
        void fields(auto&& visit) { visit(operand); }
    };
    struct And {
        NodeId left, right;
        void fields(auto&& visit) { visit(left, right); }
    };
    struct Or {
        NodeId left, right;
        void fields(auto&& visit) { visit(left, right); }
    };
    struct Next {
        Row rows = 1;
        NodeId operand;
        void fields(auto&& visit) { visit(rows, operand); }
    };
    struct Eventually {
        Window within;
        NodeId operand;
        void fields(auto&& visit) { visit(within, operand); }
    };
    struct Always {
        Window within;
        NodeId operand;
        void fields(auto&& visit) { visit(within, operand); }
    };
    struct Until {
        Window within;
        NodeId left, right;
        void fields(auto&& visit) { visit(within, left, right); }
    };
    using Node = std::variant<Constant, Holds, Not, And, Or, Next, Eventually, Always, Until>;

    /// A tree, with operands before their operators; the root is last.
    std::vector<Node> nodes;
    std::vector<Comparison> comparisons;

    void fields(auto&& visit) { visit(nodes, comparisons); }
};

/// How the root depends on one node.
struct Demand {
    Row last_row = 0;      ///< of a simulated run
    bool negated = false;  ///< under an odd number of negations
};

/// One for each node.
std::vector<Demand> demands(const Formula& formula);

/// The variables that its comparisons read.
std::vector<std::size_t> elements_in(const Formula& formula);

/// The last row of a simulated run that can affect the verdict.
Row horizon(const Formula& formula);

}  // namespace tutti
