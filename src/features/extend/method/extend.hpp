#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "features/extend/method/explanation.hpp"
#include "features/extend/method/selection.hpp"

namespace tutti {

/// A model's standing, from runs that had no part in choosing it.
struct Assessment {
    Extension edges;
    Measurements properties;
    Scores scores;
};

/// One round of cross-validation, as average errors.
struct Fold {
    std::vector<std::size_t> held_out;
    std::size_t edges = 0;
    double fitted_error = 0;
    double held_out_error = 0;
    double held_out_baseline_error = 0;
};

struct Evaluation {
    Assessment baseline;
    Assessment best;
    std::vector<Assessment> front;
    Explanation explanation;
    std::vector<Fold> folds;
};

struct ExtensionResult {
    std::vector<Property> properties;  ///< each with an aim
    Selection selection;
    CandidateLog candidates;
    std::optional<Evaluation> evaluation;  ///< absent without properties
    std::uint64_t selecting_trajectories = 0;
    std::uint64_t trajectories = 0;
};

/// Throws unless `extend` can do as asked.
void check_options(const ExtensionSettings& options, const EdgeChoice& choice,
                   std::span<const Property> properties);

/// Chooses edges, and measures and explains the result. A property with neither a goal nor a
/// threshold should always hold.
ExtensionResult extend(Workers& workers, const EventGraph& graph, const EdgeChoice& choice,
                       std::vector<Property> properties, const ExtensionSettings& options);

}  // namespace tutti
