#pragma once

#include <cstdint>
#include <vector>

#include "features/assemble/relations.hpp"
#include "features/assemble/steps.hpp"
#include "knowledge/belief/belief_model.hpp"
#include "knowledge/digest.hpp"

namespace tutti {

/// What is known of a unique statement besides its mechanism.
struct Unique {
    Digest key;
    std::int64_t hash = 0;
    std::vector<Mention> mentions{};
    bool is_confirmed = false;  ///< by a curator

    double belief = 0;
    double own_belief = 0;  ///< without the mentions of those that refine it
    std::uint32_t papers = 0;
    bool is_top_level = true;
    bool is_kept = true;

    void fields(auto&& visit) { visit(key, hash, mentions, is_confirmed); }
};

/// Unique statements, without the text of their evidence, and how they stand to one another.
struct Assembly {
    std::vector<Statement> statements;
    std::vector<Unique> facts;                    ///< one for each statement
    std::vector<StatementPair> refinements{};     ///< specific, general
    std::vector<StatementPair> contradictions{};  ///< positive, negative
    ByStep<StepCount> counts{};

    /// For each statement, those that refine it.
    std::vector<std::vector<std::uint32_t>> refiners() const;
    Support support(std::size_t statement, std::span<const std::uint32_t> refined_by,
                    Repeats repeats) const;
};

/// Runs the steps from `refinements` on. What they drop is only marked, and loses its relations.
void link_and_score(const Workers& workers, Assembly& assembly, const ByStep<bool>& steps,
                    const Ontology& ontology, const BeliefModel& model, double min_belief);

}  // namespace tutti
