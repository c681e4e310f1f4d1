#pragma once

#include <variant>
#include <vector>

#include "tutti/bltl/comparison.hpp"
#include "tutti/bltl/signal.hpp"
#include "tutti/core/id.hpp"

namespace tutti {

/// The longest run that a formula may ask for.
inline constexpr Row max_steps = 10'000'000;

/// A formula of bounded linear temporal logic. Bounds include both their ends.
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
    struct Eventually {
        double within = 0;
        NodeId operand;
        void fields(auto&& visit) { visit(within, operand); }
    };
    struct Always {
        double within = 0;
        NodeId operand;
        void fields(auto&& visit) { visit(within, operand); }
    };
    struct Until {
        double within = 0;
        NodeId left, right;
        void fields(auto&& visit) { visit(within, left, right); }
    };
    using Node = std::variant<Constant, Holds, Not, And, Or, Eventually, Always, Until>;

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

/// The last row of a simulated run that can affect the verdict.
Row horizon(const Formula& formula);

}  // namespace tutti
