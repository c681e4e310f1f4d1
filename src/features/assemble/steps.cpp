#include "features/assemble/steps.hpp"

namespace tutti {

ByStep<bool> plain_steps() {
    ByStep<bool> steps;
    for (const auto step : {Step::duplicates, Step::refinements, Step::contradictions}) {
        steps[step] = true;
    }
    return steps;
}

ByStep<bool> paper_steps() {
    using enum Step;
    auto steps = plain_steps();
    for (const auto step : {hypotheses, grounding, ambiguity, grounded, genes, human, sites}) {
        steps[step] = true;
    }
    return steps;
}

std::string_view missing_for(Step step, const Ontology& ontology) {
    using Part = Ontology::Part;
    switch (step) {
        case Step::grounding:
            return ontology.empty() && ontology[Part::groundings].empty()
                       ? "grounding maps or gene names"
                       : "";
        // Text that nothing could ground would fail these filters, and all would be lost.
        case Step::ambiguity:
        case Step::grounded:
        case Step::genes:
            return ontology.empty() ? "gene names" : "";
        case Step::human:
            return ontology[Part::organisms].empty() ? "a list of human proteins" : "";
        case Step::sites:
            return ontology[Part::sequences].empty() ? "protein sequences" : "";
        default:
            return "";
    }
}

}  // namespace tutti
