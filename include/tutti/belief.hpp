#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

enum class BeliefAction : std::uint8_t { fit, train, evaluate };

/// How to make a model from curations. The first four are fitted, the others trained.
enum class Learner : std::uint8_t { binomial, beta_binomial, indra_paper, indra, logistic, forest };

/// What a classifier may use.
enum class FeatureSet : std::uint8_t { all, counts };

/// The most likely parameters, or their posterior mean.
enum class PointEstimate : std::uint8_t { best, mean };

struct CurationOptions {
    std::vector<std::string> curations{};
    std::vector<std::string> statements{};  ///< those that were curated
    std::vector<std::string> resources{};
    std::vector<std::string> sources{};  ///< the only ones to use, if any are named
};

struct BeliefOptions {
    BeliefAction action = BeliefAction::fit;
    CurationOptions data{};
    std::optional<Learner> learner{};
    FeatureSet features = FeatureSet::all;
    std::string start = "calibrated";  ///< the model to compare with
    std::vector<std::string> kept{};   ///< sources that keep its error rates
    PointEstimate estimate = PointEstimate::best;
    std::size_t samples = 2000;  ///< of the posterior
    std::size_t trees = 200;
    std::size_t folds = 10;  ///< of cross-validation
    std::size_t repeats = 10;
};

/// Fits, trains or compares models of belief on curated statements.
Result belief(const Context& context, const BeliefOptions& options,
              const CommonOptions& common = {});

}  // namespace tutti
