#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "base/core/text.hpp"
#include "model/io/sbml_qual.hpp"
#include "model/logic.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using Math = std::unique_ptr<ASTNode>;

Math math_of(const Model& model, const Term& term) {
    if (const auto* combination = std::get_if<Combination>(&term.form)) {
        auto node = std::make_unique<ASTNode>(
            combination->kind == Combination::Kind::all ? AST_LOGICAL_AND : AST_LOGICAL_OR);
        for (const auto& inner : combination->terms) {
            node->addChild(math_of(model, inner).release());
        }
        return node;
    }
    const auto* regulator = std::get_if<Regulator>(&term.form);
    if (regulator == nullptr) {
        return std::make_unique<ASTNode>(term == truth_value(true) ? AST_CONSTANT_TRUE
                                                                   : AST_CONSTANT_FALSE);
    }

    auto name = std::make_unique<ASTNode>(AST_NAME);
    name->setName(model[regulator->element].variable.c_str());
    auto level = std::make_unique<ASTNode>(AST_INTEGER);
    auto relation = AST_RELATIONAL_EQ;
    if (regulator->reading == Regulator::Reading::from_level) {
        relation = regulator->negated ? AST_RELATIONAL_LT : AST_RELATIONAL_GEQ;
        level->setValue(static_cast<int>(regulator->level));
    } else {
        level->setValue(regulator->negated ? 0 : 1);
    }
    auto node = std::make_unique<ASTNode>(relation);
    node->addChild(name.release());
    node->addChild(level.release());
    return node;
}

std::string compartment_for(SBMLDocument& document, const Model& model) {
    auto& core = *document.getModel();
    if (core.getNumCompartments() == 0) {
        std::string id = "cell";
        while (std::ranges::find(model.elements, id, &Element::variable) != model.elements.end()) {
            id += '_';
        }
        auto* compartment = core.createCompartment();
        compartment->setId(id);
        compartment->setConstant(true);
    }
    return core.getCompartment(0)->getId();
}

/// What a document holds already. libSBML's own look-ups go through whole lists.
struct Contents {
    std::map<std::string, QualitativeSpecies*> species;
    std::multimap<std::string, Transition*> transitions;  ///< by output
    std::set<std::string> ids;

    Contents(QualModelPlugin& qual, const Model& model) {
        for (const auto& element : model.elements) ids.insert(element.variable);
        for (unsigned i = 0; i < qual.getNumQualitativeSpecies(); ++i) {
            species.emplace(qual.getQualitativeSpecies(i)->getId(), qual.getQualitativeSpecies(i));
        }
        for (unsigned i = 0; i < qual.getNumTransitions(); ++i) {
            auto* transition = qual.getTransition(i);
            ids.insert(transition->getId());
            for (unsigned k = 0; k < transition->getNumOutputs(); ++k) {
                transitions.emplace(transition->getOutput(k)->getQualitativeSpecies(), transition);
            }
        }
    }
};

QualitativeSpecies& species_for(SBMLDocument& document, const Contents& contents,
                                const Model& model, const Element& element) {
    auto& qual = *qual_of(document);
    if (const auto found = contents.species.find(element.variable);
        found != contents.species.end()) {
        return *found->second;
    }
    auto& species = *qual.createQualitativeSpecies();
    // SBML's ids cannot begin with a digit.
    if (species.setId(element.variable) != LIBSBML_OPERATION_SUCCESS) {
        throw InputError(
            fmt::format("'{}' cannot be an id in SBML; begin it with a letter", element.variable));
    }
    species.setName(on_one_line(element.identity.name));
    species.setCompartment(compartment_for(document, model));
    return species;
}

/// The element's own transition, which keeps its notes, or a new one if it had none or shared one.
Transition& transition_for(QualModelPlugin& qual, Contents& contents, const std::string& variable) {
    for (auto [entry, end] = contents.transitions.equal_range(variable); entry != end; ++entry) {
        auto& transition = *entry->second;
        if (transition.getNumOutputs() == 1) return transition;
        for (auto k = transition.getNumOutputs(); k-- > 0;) {
            if (transition.getOutput(k)->getQualitativeSpecies() != variable) continue;
            const std::unique_ptr<Output> shared(transition.removeOutput(k));
        }
    }
    auto& transition = *qual.createTransition();
    auto id = "tr_" + variable;
    while (!contents.ids.insert(id).second) id += '_';
    transition.setId(id);
    auto& output = *transition.createOutput();
    output.setQualitativeSpecies(variable);
    output.setTransitionEffect(OUTPUT_TRANSITION_EFFECT_ASSIGNMENT_LEVEL);
    return transition;
}

void add_inputs(Transition& transition, const Model& model, const Element& element) {
    const auto regulators = signed_regulators_of(model, element);
    for (const auto [id, sign] : regulators) {
        auto* input = transition.getInputBySpecies(model[id].variable);
        if (input == nullptr) {
            input = transition.createInput();
            input->setQualitativeSpecies(model[id].variable);
            input->setTransitionEffect(INPUT_TRANSITION_EFFECT_NONE);
        }
        const auto alone = sign == Sign::positive ? INPUT_SIGN_POSITIVE : INPUT_SIGN_NEGATIVE;
        const bool dual =
            std::ranges::binary_search(regulators, SignedRegulator{id, opposite(sign)});
        input->setSign(dual ? INPUT_SIGN_DUAL : alone);
    }
}

void write_element(SBMLDocument& document, Contents& contents, const Model& model, ElementId id) {
    const auto& element = model[id];
    auto& species = species_for(document, contents, model, element);
    species.setConstant(!element.updatable());
    // Without these, the levels and the start would follow from a rule that has now changed.
    species.setMaxLevel(element.top());
    const auto& start = element.starts.front();
    if (start.kind != Start::Kind::random) species.setInitialLevel(start.level);
    if (!element.updatable()) return;

    auto& transition = transition_for(*qual_of(document), contents, element.variable);
    add_inputs(transition, model, element);
    transition.getListOfFunctionTerms()->clear();
    transition.createDefaultTerm()->setResultLevel(0);
    auto thresholds = thresholds_of(model, id);
    thresholds.push_back(truth_value(false));
    // Function terms must exclude one another.
    for (int level = 1; level <= element.top(); ++level) {
        const auto condition = all_of({thresholds[level - 1], negation(thresholds[level])});
        if (condition == truth_value(false)) continue;
        auto& term = *transition.createFunctionTerm();
        term.setResultLevel(level);
        term.setMath(math_of(model, condition).get());
    }
}

}  // namespace

void write_qual_elements(SBMLDocument& document, const Model& model,
                         std::span<const std::size_t> rows) {
    Contents contents(*qual_of(document), model);
    for (const auto row : rows) write_element(document, contents, model, ElementId(row));
}

}  // namespace tutti
