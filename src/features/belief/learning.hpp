#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/core/enum_names.hpp"
#include "base/core/random.hpp"
#include "knowledge/belief/belief_model.hpp"
#include "knowledge/belief/curations.hpp"
#include "tutti/belief.hpp"

// Classifiers on the features of the INDRA paper. Each case is one statement.
namespace tutti {

inline constexpr auto feature_set_names =
    enum_names<FeatureSet>({{FeatureSet::all, "all"}, {FeatureSet::counts, "counts"}});

/// A case for each statement, from cases that count several.
std::vector<CuratedCase> one_by_one(std::span<const CuratedCase> cases);

/// Mentions by source; and for `all`, whatever else some of the cases know.
std::vector<BeliefFeature> features_for(std::span<const CuratedCase> cases, FeatureSet set);

// Both return `start` with a classifier added; its laws still serve for other sources.

/// On ln(1 + feature), with the penalty of half the squared weights.
BeliefModel train_logistic(std::span<const CuratedCase> cases, FeatureSet set,
                           const BeliefModel& start);

/// Trees of depth 13, each on a bootstrap sample, trying the root of the number of features at a
/// split.
BeliefModel train_forest(std::span<const CuratedCase> cases, FeatureSet set,
                         const BeliefModel& start, std::size_t trees, Seed seed);

}  // namespace tutti
