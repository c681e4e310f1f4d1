#pragma once

#include <span>
#include <string>
#include <vector>

#include "features/belief/evaluation.hpp"
#include "features/belief/fitting.hpp"
#include "output/results.hpp"

namespace tutti {

/// One form of law, fitted for some sources.
struct LawFit {
    BeliefModel model;
    std::vector<std::array<Credible, 2>> posterior;  ///< for each source
};

/// `fits`, `parameters` and `curves`.
std::vector<ResultTable> fit_tables(std::span<const CuratedCase> cases,
                                    std::span<const std::string> sources,
                                    std::span<const LawFit> fits);

/// `evaluation`, `calibration` and `precision_recall`.
std::vector<ResultTable> evaluation_tables(std::span<const BeliefEvaluation> evaluations);

/// `features`, with their weights if the model is logistic.
ResultTable feature_table(const BeliefModel& model);

}  // namespace tutti
