#include "model/io/sbml_conditions.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "model/logic.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

std::size_t size_of(const Term& term) {
    std::size_t size = 1;
    if (const auto* combination = std::get_if<Combination>(&term.form)) {
        for (const auto& inner : combination->terms) size += size_of(inner);
    }
    return size;
}

Term exclusive_or(const Term& left, const Term& right) {
    // Each of these doubles its operands.
    constexpr std::size_t largest = 100'000;
    if (size_of(left) + size_of(right) > largest) {
        throw InputError("this rule has too many xor in it to be spelt out; simplify it");
    }
    return any_of({all_of({left, negation(right)}), all_of({negation(left), right})});
}

Term parity(std::span<const Term> terms) {
    if (terms.size() <= 1) return terms.empty() ? truth_value(false) : terms.front();
    const auto half = terms.size() / 2;
    return exclusive_or(parity(terms.first(half)), parity(terms.subspan(half)));
}

bool is_implication(const ASTNode& node) {
    return node.getType() == AST_LOGICAL_IMPLIES;
}

bool is_condition(const ASTNode& node) {
    return node.isBoolean() || is_implication(node);
}

class ConditionReader {
public:
    explicit ConditionReader(const ConditionScope& scope)
        : model_(scope.model),
          names_(scope.names),
          transition_(scope.transition),
          out_of_reach_(scope.out_of_reach) {}

    Term condition(const ASTNode& node) const {
        const auto operands = [&] {
            return mapped(indices(node.getNumChildren()),
                          [&](std::size_t i) { return condition(*node.getChild(i)); });
        };
        const auto type = node.getType();
        if (type == AST_CONSTANT_TRUE || type == AST_CONSTANT_FALSE) {
            return truth_value(type == AST_CONSTANT_TRUE);
        }
        if (type == AST_LOGICAL_AND) return all_of(operands());
        if (type == AST_LOGICAL_OR) return any_of(operands());
        if (type == AST_LOGICAL_NOT && node.getNumChildren() == 1) {
            return negation(operands().front());
        }
        if (type == AST_LOGICAL_XOR) return parity(operands());
        if (is_implication(node) && node.getNumChildren() == 2) {
            const auto sides = operands();
            return any_of({negation(sides[0]), sides[1]});
        }
        if (node.isRelational() && node.getNumChildren() >= 2) {
            return all_of(mapped(indices(node.getNumChildren() - 1), [&](std::size_t i) {
                return relation_between(type, *node.getChild(i), *node.getChild(i + 1));
            }));
        }
        // An input on its own asks whether its species has reached the threshold.
        if (const auto* input = input_named(node)) {
            const auto threshold = input->isSetThresholdLevel() ? input->getThresholdLevel() : 1;
            return comparison(AST_RELATIONAL_GEQ, {species_named(input->getQualitativeSpecies())},
                              {std::nullopt, static_cast<double>(threshold)});
        }
        return comparison(AST_RELATIONAL_GT, operand(node), {});
    }

private:
    /// A species, or else a number.
    struct Operand {
        std::optional<ElementId> species;
        double number = 0;
    };

    const Input* input_named(const ASTNode& node) const {
        if (node.getType() != AST_NAME) return nullptr;
        const std::string name(trim(node.getName()));
        return names_.find(name) ? nullptr : transition_.getInput(name);
    }

    ElementId species_named(std::string_view name) const {
        const auto id = names_.find(name);
        if (!id) throw InputError(names_.complaint(name));
        return ElementId(*id);
    }

    Term relation_between(ASTNodeType_t relation, const ASTNode& left, const ASTNode& right) const {
        if (is_condition(left) || is_condition(right)) {
            if (relation != AST_RELATIONAL_EQ && relation != AST_RELATIONAL_NEQ) {
                throw InputError("conditions have no order; compare them with eq or neq");
            }
            const auto differ = exclusive_or(condition(left), condition(right));
            return relation == AST_RELATIONAL_NEQ ? differ : negation(differ);
        }
        const auto first = operand(left);
        const auto second = operand(right);
        if (!first.species && !second.species && !(left.isNumber() && right.isNumber())) {
            throw InputError(
                "an input's id stands for its threshold, so this compares two numbers; write the "
                "id of its species");
        }
        return comparison(relation, first, second);
    }

    Operand operand(const ASTNode& node) const {
        if (node.isNumber()) return {std::nullopt, node.getValue()};
        if (node.getType() != AST_NAME) {
            throw InputError(
                fmt::format("'{}' is not supported here; use and, or, not, xor, implies and "
                            "comparisons",
                            node.getName() != nullptr ? node.getName() : "arithmetic"));
        }
        const std::string name(trim(node.getName()));
        const auto* input = input_named(node);
        if (input == nullptr) return {species_named(name)};
        if (!input->isSetThresholdLevel()) {
            throw InputError(
                fmt::format("input '{}' is used as a number; give it a thresholdLevel", name));
        }
        return {std::nullopt, static_cast<double>(input->getThresholdLevel())};
    }

    static bool compare(ASTNodeType_t relation, double left, double right) {
        if (left == right) {
            return relation == AST_RELATIONAL_EQ || relation == AST_RELATIONAL_LEQ ||
                   relation == AST_RELATIONAL_GEQ;
        }
        if (relation == AST_RELATIONAL_NEQ) return true;
        if (left < right) return relation == AST_RELATIONAL_LT || relation == AST_RELATIONAL_LEQ;
        return relation == AST_RELATIONAL_GT || relation == AST_RELATIONAL_GEQ;
    }

    Term where(const Operand& operand, const std::function<bool(double)>& accepts) const {
        return operand.species ? level_in(model_, *operand.species, accepts)
                               : truth_value(accepts(operand.number));
    }

    Term comparison(ASTNodeType_t relation, const Operand& left, const Operand& right) const {
        for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
            if (one.species && !other.species && other.number > model_[*one.species].top()) {
                out_of_reach_.insert(
                    fmt::format("{} (level {})", model_[*one.species].variable, other.number));
            }
        }
        const auto against = [&](double other) {
            return where(left, [&](double value) { return compare(relation, value, other); });
        };
        if (!right.species) return against(right.number);
        std::vector<Term> cases;
        for (int level = 0; level <= model_[*right.species].top(); ++level) {
            cases.push_back(all_of(
                {where(right, [&](double value) { return value == level; }), against(level)}));
        }
        return any_of(std::move(cases));
    }

    const Model& model_;
    const NameIndex& names_;
    const Transition& transition_;
    std::set<std::string>& out_of_reach_;
};

}  // namespace

Term read_condition(const ASTNode& math, const ConditionScope& scope) {
    return ConditionReader(scope).condition(math);
}

}  // namespace tutti
