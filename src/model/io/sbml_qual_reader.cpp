#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/name_index.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "model/io/readers.hpp"
#include "model/io/sbml_conditions.hpp"
#include "model/io/sbml_qual.hpp"
#include "model/logic.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

Level checked_level(int level, const Element& element) {
    if (level < 0 || level > element.top()) {
        throw InputError(
            fmt::format("'{}' is given level {}; keep to 0 to {}, or raise its maxLevel",
                        element.variable, level, element.top()));
    }
    return static_cast<Level>(level);
}

/// The highest level that a transition gives to each species.
std::map<std::string, int> highest_results(const QualModelPlugin& qual) {
    std::map<std::string, int> highest;
    for (unsigned i = 0; i < qual.getNumTransitions(); ++i) {
        const auto& transition = *qual.getTransition(i);
        const auto* fallback = transition.getDefaultTerm();
        int level =
            fallback != nullptr && fallback->isSetResultLevel() ? fallback->getResultLevel() : 0;
        for (unsigned k = 0; k < transition.getNumFunctionTerms(); ++k) {
            const auto& term = *transition.getFunctionTerm(k);
            if (term.isSetResultLevel()) level = std::max(level, term.getResultLevel());
        }
        for (unsigned k = 0; k < transition.getNumOutputs(); ++k) {
            highest[transition.getOutput(k)->getQualitativeSpecies()] = level;
        }
    }
    return highest;
}

Element read_species(const QualitativeSpecies& species, int highest_result) {
    auto element = free_input(species.getId());
    if (species.isSetName()) element.identity.name = species.getName();
    const int start = species.isSetInitialLevel() ? species.getInitialLevel() : 0;
    const int top =
        species.isSetMaxLevel() ? species.getMaxLevel() : std::max({1, start, highest_result});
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

void refuse_petri_net(const Transition& transition, const Output& output) {
    bool moves_tokens = output.getTransitionEffect() == OUTPUT_TRANSITION_EFFECT_PRODUCTION;
    for (unsigned i = 0; i < transition.getNumInputs(); ++i) {
        moves_tokens = moves_tokens || transition.getInput(i)->getTransitionEffect() ==
                                           INPUT_TRANSITION_EFFECT_CONSUMPTION;
    }
    if (moves_tokens) {
        throw InputError(
            "Petri net transitions are not supported; use assignmentLevel, and no consumption");
    }
}

/// Some editors number their species, as S_1 or sa12, and keep what the author typed in the name.
void replace_serial_ids(Model& model) {
    const auto stem_of = [](const Element& element) {
        const auto& id = element.variable;
        constexpr int digits_of_a_hash = 8;
        if (std::ranges::count_if(id, is_digit) >= digits_of_a_hash) return std::string("ID");
        const auto digit = id.find_first_of("0123456789");
        return digit == std::string::npos ? "?" : name_key(id.substr(0, digit));
    };
    std::map<std::string, std::size_t> uses;
    for (const auto& element : model.elements) ++uses[stem_of(element)];
    for (auto& element : model.elements) {
        const auto stem = stem_of(element);
        const bool is_serial =
            stem != "?" &&
            (2 * uses[stem] > model.size() ||
             is_one_of(stem, {"", "s", "sa", "csa", "id", "n", "x", "v", "node", "species"}));
        const auto name = name_key(element.identity.name);
        const auto id = name_key(element.variable);
        if (is_serial && name != id && 'V' + name != id) {
            element.identity.file_id = element.variable;
        }
    }
    name_variables(model);
}

void note_oddities(const InputFile& file, const std::vector<std::string>& without_terms,
                   const std::set<std::string>& out_of_reach) {
    if (!without_terms.empty()) {
        file.note({file.name},
                  "these species have regulators but no function terms, so they never change: " +
                      first_few(without_terms));
    }
    if (!out_of_reach.empty()) {
        file.note(
            {file.name},
            fmt::format(
                "rules ask for a level that a species never reaches: {}; give it a higher maxLevel",
                first_few({out_of_reach.begin(), out_of_reach.end()})));
    }
}

Rule read_rule(const ConditionScope& scope, const Element& target) {
    const auto& transition = scope.transition;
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
        conditions.push_back(read_condition(*term.getMath(), scope));
        rule.items.push_back(giving(conditions.back(), term.getResultLevel()));
    }
    if (const auto* fallback = transition.getDefaultTerm()) {
        rule.items.push_back(
            giving(negation(any_of(std::move(conditions))), fallback->getResultLevel()));
    }
    return rule;
}

}  // namespace

Model read_qual_model(const QualModelPlugin& qual, const InputFile& file) {
    const auto place_of = [&](const SBase& part) {
        return place_of_line(file.name, part.getLine());
    };
    // Notes that a species has been met here, and refuses a second time.
    const auto claim = [&](std::map<std::string, unsigned>& lines, const std::string& id,
                           const SBase& part) {
        if (const auto [earlier, is_new] = lines.emplace(id, part.getLine()); !is_new) {
            throw InputError(fmt::format("'{}' is also defined on line {}; keep one definition", id,
                                         earlier->second));
        }
    };
    parse_at({file.name}, [&] { check_element_count(qual.getNumQualitativeSpecies()); });

    Model model;
    auto highest = highest_results(qual);
    std::map<std::string, unsigned> species_lines;
    for (unsigned i = 0; i < qual.getNumQualitativeSpecies(); ++i) {
        const auto& species = *qual.getQualitativeSpecies(i);
        parse_at(place_of(species), [&] {
            claim(species_lines, species.getId(), species);
            model.elements.push_back(read_species(species, highest[species.getId()]));
        });
    }

    const NameIndex names(variables_of(model));
    std::map<std::string, unsigned> rule_lines;
    std::vector<std::string> without_terms;
    std::set<std::string> out_of_reach;
    for (unsigned i = 0; i < qual.getNumTransitions(); ++i) {
        const auto& transition = *qual.getTransition(i);
        for (unsigned k = 0; k < transition.getNumOutputs(); ++k) {
            parse_at(place_of(transition), [&] {
                const auto& output = *transition.getOutput(k);
                const auto id = names.find(output.getQualitativeSpecies());
                if (!id) throw InputError(names.complaint(output.getQualitativeSpecies()));
                refuse_petri_net(transition, output);
                claim(rule_lines, output.getQualitativeSpecies(), transition);
                auto& target = model.elements[*id];
                target.rules.positive = read_rule({model, names, transition, out_of_reach}, target);
                if (transition.getNumFunctionTerms() == 0 &&
                    transition.getDefaultTerm() == nullptr && transition.getNumInputs() > 0) {
                    without_terms.push_back(target.identity.name);
                }
            });
        }
    }
    note_oddities(file, without_terms, out_of_reach);
    start_constants_at_their_values(model);
    replace_serial_ids(model);
    return model;
}

}  // namespace tutti
