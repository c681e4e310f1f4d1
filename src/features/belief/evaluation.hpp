#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/core/enum_names.hpp"
#include "base/parallel/workers.hpp"
#include "features/belief/learning.hpp"
#include "tutti/belief.hpp"

namespace tutti {

inline constexpr auto learner_names =
    enum_names<Learner>({{Learner::binomial, "binomial"},
                         {Learner::beta_binomial, "beta-binomial"},
                         {Learner::indra_paper, "indra-paper"},
                         {Learner::indra, "indra"},
                         {Learner::logistic, "logistic"},
                         {Learner::forest, "forest"}});

struct Recipe {
    Learner learner = Learner::logistic;
    FeatureSet features = FeatureSet::counts;

    void fields(auto&& visit) { visit(learner, features); }
};

/// What all recipes share.
struct Training {
    std::vector<CuratedCase> cases;  ///< one for each statement
    BeliefModel start;
    std::vector<std::string> kept_sources{};
    std::size_t trees = 0;
    std::size_t folds = 0;
    std::size_t repeats = 0;
    Seed seed = 0;

    BeliefModel train(Recipe recipe, std::span<const CuratedCase> on) const;

    void fields(auto&& visit) { visit(cases, start, kept_sources, trees, folds, repeats, seed); }
};

struct Prediction {
    double belief = 0;
    bool is_correct = false;

    void fields(auto&& visit) { visit(belief, is_correct); }
};

struct CurvePoint {
    double threshold, recall, precision;
};

/// A point for each distinct belief, from the highest down.
std::vector<CurvePoint> precision_recall(std::vector<Prediction> predictions);

/// Means over the folds; the areas leave out folds without a correct statement.
struct BeliefEvaluation {
    std::string model;
    std::string features;
    bool is_refitted = false;
    double auprc = 0;  ///< by trapezoids
    double auprc_sd = 0;
    double average_precision = 0;
    double brier = 0;
    std::vector<Prediction> predictions{};  ///< one for each statement, from the first repeat
};

/// Repeated stratified cross-validation. Every recipe and model meets the same folds.
std::vector<BeliefEvaluation> cross_validate(Workers& workers, const Training& training,
                                             std::span<const Recipe> recipes);
BeliefEvaluation evaluate_as_it_is(const Training& training, const BeliefModel& model);

JobKind cross_validation_job();

}  // namespace tutti
