#include <fmt/core.h>

#include <map>

#include "formats/models/readers.hpp"
#include "formats/models/sbml_qual.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/name_index.hpp"
#include "tutti/core/text.hpp"
#include "tutti/model/logic.hpp"

namespace tutti {
namespace {

/// Reads the MathML of one transition's function terms.
class ConditionReader {
public:
    ConditionReader(const Model& model, const NameIndex& names, const Transition& transition)
        : model_(model), names_(names), transition_(transition) {}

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
        if (node.isRelational() && node.getNumChildren() == 2) {
            return comparison(type, operand(*node.getChild(0)), operand(*node.getChild(1)));
        }
        return comparison(AST_RELATIONAL_GT, operand(node), {});
    }

private:
    /// A species, or else a number.
    struct Operand {
        std::optional<ElementId> species;
        double number = 0;
    };

    Operand operand(const ASTNode& node) const {
        if (node.isNumber()) return {std::nullopt, node.getValue()};
        if (node.getType() != AST_NAME) {
            throw InputError(
                fmt::format("'{}' is not supported here; use and, or, not and comparisons "
                            "of two operands",
                            node.getName() != nullptr ? node.getName() : "arithmetic"));
        }
        const std::string name(trim(node.getName()));
        if (const auto id = names_.find(name)) return {ElementId(*id)};
        const auto* input = transition_.getInput(name);
        if (input == nullptr) throw InputError(names_.complaint(name));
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
};

Level checked_level(int level, const Element& element) {
    if (level < 0 || level > element.top()) {
        throw InputError(
            fmt::format("'{}' is given level {}; keep to 0 to {}, or raise its maxLevel",
                        element.variable, level, element.top()));
    }
    return static_cast<Level>(level);
}

Element read_species(const QualitativeSpecies& species) {
    auto element = free_input(species.getId());
    if (species.isSetName()) element.identity.name = species.getName();
    const int top = species.isSetMaxLevel() ? species.getMaxLevel() : 1;
    if (top < 1 || top >= max_levels) {
        throw InputError(fmt::format("'{}' has maxLevel {}; give one from 1 to {}",
                                     element.variable, top, max_levels - 1));
    }
    element.levels = top + 1;
    if (species.isSetInitialLevel()) {
        element.starts = {{checked_level(species.getInitialLevel(), element)}};
    }
    // Annotations name proteins by addresses that end in their accession.
    for (unsigned term = 0; term < species.getNumCVTerms(); ++term) {
        const auto& resources = *static_cast<const CVTerm*>(species.getCVTerms()->get(term));
        for (unsigned i = 0; i < resources.getNumResources(); ++i) {
            const auto address = resources.getResourceURI(i);
            if (address.find("uniprot") != std::string::npos) {
                element.identity.ids.push_back(address.substr(address.find_last_of(":/") + 1));
            }
        }
    }
    return element;
}

Rule read_rule(const Transition& transition, const ConditionReader& reader, const Element& target) {
    const auto giving = [&](Term condition, int level) {
        return Rule::Item{all_of(
            {std::move(condition), {Constant{{checked_level(level, target), target.top()}}}})};
    };
    Rule rule;
    std::vector<Term> conditions;
    for (unsigned i = 0; i < transition.getNumFunctionTerms(); ++i) {
        const auto& term = *transition.getFunctionTerm(i);
        if (!term.isSetMath() || !term.isSetResultLevel()) {
            throw InputError("a function term lacks its math or its resultLevel; add it");
        }
        conditions.push_back(reader.condition(*term.getMath()));
        rule.items.push_back(giving(conditions.back(), term.getResultLevel()));
    }
    if (const auto* fallback = transition.getDefaultTerm()) {
        rule.items.push_back(
            giving(negation(any_of(std::move(conditions))), fallback->getResultLevel()));
    }
    return rule;
}

}  // namespace

Model read_qual_model(const QualModelPlugin& qual, const std::string& file_name) {
    const auto place_of = [&](const SBase& part) {
        return place_of_line(file_name, part.getLine());
    };
    // Notes that a species has been met here, and refuses a second time.
    const auto claim = [&](std::map<std::string, unsigned>& lines, const std::string& id,
                           const SBase& part) {
        if (const auto [earlier, is_new] = lines.emplace(id, part.getLine()); !is_new) {
            throw InputError(fmt::format("'{}' is also defined on line {}; keep one definition", id,
                                         earlier->second));
        }
    };
    parse_at({file_name}, [&] { check_element_count(qual.getNumQualitativeSpecies()); });

    Model model;
    std::map<std::string, unsigned> species_lines;
    for (unsigned i = 0; i < qual.getNumQualitativeSpecies(); ++i) {
        const auto& species = *qual.getQualitativeSpecies(i);
        parse_at(place_of(species), [&] {
            claim(species_lines, species.getId(), species);
            model.elements.push_back(read_species(species));
        });
    }

    const NameIndex names(variables_of(model));
    std::map<std::string, unsigned> rule_lines;
    for (unsigned i = 0; i < qual.getNumTransitions(); ++i) {
        const auto& transition = *qual.getTransition(i);
        for (unsigned k = 0; k < transition.getNumOutputs(); ++k) {
            parse_at(place_of(transition), [&] {
                const auto& output = *transition.getOutput(k);
                const auto id = names.find(output.getQualitativeSpecies());
                if (!id) throw InputError(names.complaint(output.getQualitativeSpecies()));
                if (output.getTransitionEffect() == OUTPUT_TRANSITION_EFFECT_PRODUCTION) {
                    throw InputError(
                        "Petri net transitions are not supported; use assignmentLevel");
                }
                claim(rule_lines, output.getQualitativeSpecies(), transition);
                auto& target = model.elements[*id];
                target.rules.positive = read_rule(transition, {model, names, transition}, target);
            });
        }
    }
    return model;
}

}  // namespace tutti
