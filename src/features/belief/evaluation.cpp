#include "features/belief/evaluation.hpp"

#include "base/parallel/ordered_map.hpp"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <boost/serialization/map.hpp>
#include <cmath>

#include "features/belief/fitting.hpp"

namespace tutti {
namespace {

using Predictions = std::vector<Prediction>;

/// The cases to train on and those to test on, for one of all repeats' folds.
std::pair<std::vector<CuratedCase>, std::vector<CuratedCase>> split_for(const Training& training,
                                                                        std::size_t fold) {
    auto order = indices(training.cases.size());
    RandomStream({training.seed}, RandomStream::Use::order, fold / training.folds, 0)
        .shuffle(order);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t i) { return training.cases[i].correct > 0; });

    std::pair<std::vector<CuratedCase>, std::vector<CuratedCase>> parts;
    for (std::size_t i = 0; i < order.size(); ++i) {
        (i % training.folds == fold % training.folds ? parts.second : parts.first)
            .push_back(training.cases[order[i]]);
    }
    return parts;
}

Predictions predict(const BeliefModel& model, const std::vector<CuratedCase>& cases) {
    return mapped(cases, [&](const CuratedCase& one) {
        return Prediction{model.belief(one.support), one.correct > 0};
    });
}

struct FoldJob {
    static constexpr std::string_view name = "cross-validate beliefs";

    using Unit = std::pair<Recipe, std::size_t>;
    using Result = Predictions;

    Training training;

    Result operator()(const Unit& unit) const {
        const auto [known, held_back] = split_for(training, unit.second);
        return predict(training.train(unit.first, known), held_back);
    }

    void fields(auto&& visit) { visit(training); }
};

void measure(BeliefEvaluation& evaluation, std::span<const Predictions> folds,
             std::size_t per_repeat) {
    std::vector<double> areas;
    std::vector<double> precisions;
    std::vector<double> squared_errors;
    for (const auto& fold : folds) {
        for (const auto& [belief, is_correct] : fold) {
            squared_errors.push_back(std::pow(belief - (is_correct ? 1 : 0), 2));
        }
        if (std::ranges::none_of(fold, &Prediction::is_correct)) continue;
        auto& area = areas.emplace_back();
        auto& precision = precisions.emplace_back();
        CurvePoint last{1, 0, 1};
        for (const auto& point : precision_recall(fold)) {
            area += (point.recall - last.recall) * (point.precision + last.precision) / 2;
            precision += (point.recall - last.recall) * point.precision;
            last = point;
        }
    }
    namespace statistics = boost::math::statistics;
    evaluation.auprc = statistics::mean(areas);
    evaluation.auprc_sd = std::sqrt(statistics::variance(areas));
    evaluation.average_precision = statistics::mean(precisions);
    evaluation.brier = statistics::mean(squared_errors);
    for (const auto& fold : folds.first(per_repeat)) append(evaluation.predictions, fold);
}

}  // namespace

BeliefModel Training::train(Recipe recipe, std::span<const CuratedCase> on) const {
    if (recipe.learner == Learner::logistic) return train_logistic(on, recipe.features, start);
    if (recipe.learner == Learner::forest) {
        return train_forest(on, recipe.features, start, trees, seed);
    }
    return fit_laws(on, fittable_sources(on, kept_sources),
                    static_cast<ErrorLaw::Form>(recipe.learner), start);
}

std::vector<CurvePoint> precision_recall(std::vector<Prediction> predictions) {
    std::ranges::sort(predictions, std::greater(), &Prediction::belief);
    const auto all_correct =
        static_cast<double>(std::ranges::count(predictions, true, &Prediction::is_correct));
    std::vector<CurvePoint> curve;
    double correct = 0;
    for (std::size_t i = 0; i < predictions.size(); ++i) {
        correct += predictions[i].is_correct ? 1 : 0;
        if (i + 1 < predictions.size() && predictions[i + 1].belief == predictions[i].belief) {
            continue;
        }
        curve.push_back(
            {predictions[i].belief, correct / all_correct, correct / static_cast<double>(i + 1)});
    }
    return curve;
}

std::vector<BeliefEvaluation> cross_validate(Workers& workers, const Training& training,
                                             std::span<const Recipe> recipes) {
    const auto folds = training.folds * training.repeats;
    std::vector<FoldJob::Unit> units;
    for (const auto recipe : recipes) {
        for (std::size_t fold = 0; fold < folds; ++fold) units.emplace_back(recipe, fold);
    }
    workers.progress().begin("cross-validating");
    const auto results = OrderedMap(workers, FoldJob{training})(units);
    return mapped(indices(recipes.size()), [&](std::size_t i) {
        BeliefEvaluation evaluation{
            std::string(learner_names.at(static_cast<std::size_t>(recipes[i].learner))),
            std::string(feature_set_names.at(static_cast<std::size_t>(recipes[i].features))), true};
        measure(evaluation, std::span(results).subspan(i * folds, folds), training.folds);
        return evaluation;
    });
}

BeliefEvaluation evaluate_as_it_is(const Training& training, const BeliefModel& model) {
    BeliefEvaluation evaluation{model.name, model.features.empty() ? "counts" : "its own"};
    measure(
        evaluation,
        mapped(indices(training.folds * training.repeats),
               [&](std::size_t fold) { return predict(model, split_for(training, fold).second); }),
        training.folds);
    return evaluation;
}

JobKind cross_validation_job() {
    return OrderedMap<FoldJob>::kind();
}

}  // namespace tutti
