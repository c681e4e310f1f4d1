#include "features/assemble/assembly.hpp"

#include "base/core/collections.hpp"

namespace tutti {

std::vector<std::vector<std::uint32_t>> Assembly::refiners() const {
    std::vector<std::vector<std::uint32_t>> lists(statements.size());
    for (const auto& [specific, general] : refinements) lists[general].push_back(specific);
    return lists;
}

Support Assembly::support(std::size_t statement, std::span<const std::uint32_t> refined_by,
                          Repeats repeats) const {
    const auto inherited =
        mapped(refined_by, [&](std::uint32_t i) { return Mentions(facts[i].mentions); });
    return support_of(type_name(statements[statement]), facts[statement].mentions, inherited,
                      repeats);
}

void link_and_score(const Workers& workers, Assembly& assembly, const ByStep<bool>& steps,
                    const Ontology& ontology, const BeliefModel& model, double min_belief) {
    const Hierarchy hierarchy(assembly.statements, ontology);
    if (steps[Step::refinements]) {
        assembly.refinements = find_refinements(workers, assembly.statements, hierarchy);
    }
    if (steps[Step::contradictions]) {
        assembly.contradictions = find_contradictions(workers, assembly.statements, hierarchy);
    }

    const auto refiners = assembly.refiners();
    workers.for_each(refiners.size(), [&](std::size_t i) {
        auto& facts = assembly.facts[i];
        const auto own = assembly.support(i, {}, model.repeats);
        facts.papers = static_cast<std::uint32_t>(own.papers.value_or(0));
        facts.is_top_level = refiners[i].empty();
        facts.belief = facts.own_belief = facts.is_confirmed ? 1 : model.belief(own);
        if (facts.is_top_level || facts.is_confirmed) return;
        facts.belief = model.belief(assembly.support(i, refiners[i], model.repeats));
    });

    for (auto& facts : assembly.facts) {
        const bool is_doubtful = steps[Step::min_belief] && facts.belief < min_belief;
        facts.is_kept = !is_doubtful && (facts.is_top_level || !steps[Step::top_level]);
        if (!facts.is_kept) {
            ++assembly.counts[is_doubtful ? Step::min_belief : Step::top_level].removed;
        }
    }
    for (auto* pairs : {&assembly.refinements, &assembly.contradictions}) {
        std::erase_if(*pairs, [&](const StatementPair& pair) {
            return !assembly.facts[pair.first].is_kept || !assembly.facts[pair.second].is_kept;
        });
    }
}

}  // namespace tutti
