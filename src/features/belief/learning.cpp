#include "features/belief/learning.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <set>

namespace tutti {
namespace {

/// Over the cases that have the feature; 0 if none does.
double mean_of(BeliefFeature::Kind kind, std::span<const CuratedCase> cases) {
    double sum = 0;
    double known = 0;
    for (const auto& one : cases) {
        const auto value = BeliefFeature{kind}.in(one.support);
        sum += value.value_or(0);
        known += value ? 1 : 0;
    }
    return known > 0 ? sum / known : 0;
}

}  // namespace

std::vector<CuratedCase> one_by_one(std::span<const CuratedCase> cases) {
    std::vector<CuratedCase> single;
    for (const auto& [support, correct, total] : cases) {
        for (std::uint32_t i = 0; i < total; ++i) {
            single.push_back({support, i < correct ? 1U : 0U});
        }
    }
    return single;
}

std::vector<BeliefFeature> features_for(std::span<const CuratedCase> cases, FeatureSet set) {
    using enum BeliefFeature::Kind;
    std::set<std::string> sources;
    std::set<std::string> types;
    bool inherits = false;
    for (const auto& one : cases) {
        if (!one.support.type.empty()) types.insert(one.support.type);
        for (const auto& count : one.support.sources) {
            if (count.own + count.inherited > 0) sources.insert(count.source);
            inherits = inherits || (count.inherited > 0 && set == FeatureSet::all);
        }
    }
    std::vector<BeliefFeature> features;
    for (const auto& source : sources) {
        features.push_back({inherits ? own_mentions : mentions, source});
        if (inherits) features.push_back({inherited_mentions, source});
    }
    if (set == FeatureSet::counts) return features;

    if (types.size() == 1) types.clear();  // one type tells nothing apart
    for (const auto& name : types) features.push_back({type, name});
    for (const auto kind : {papers, inherited_papers, promoter_share, mean_words}) {
        if (const double mean = mean_of(kind, cases); mean > 0) {
            features.push_back({kind, "", mean});
        }
    }
    return features;
}

BeliefModel train_logistic(std::span<const CuratedCase> cases, FeatureSet set,
                           const BeliefModel& start) {
    BeliefModel model{"logistic", Repeats::count_once, start.laws, start.other_sources,
                      features_for(cases, set)};
    const auto width = std::ssize(model.features) + 1;
    Eigen::MatrixXd values = Eigen::MatrixXd::Ones(std::ssize(cases), width);
    Eigen::ArrayXd labels(std::ssize(cases));
    for (Eigen::Index row = 0; row < values.rows(); ++row) {
        labels[row] = cases[row].correct;
        for (Eigen::Index i = 0; i + 1 < width; ++i) {
            const auto& feature = model.features[i];
            values(row, i) = std::log1p(feature.in(cases[row].support).value_or(feature.fallback));
        }
    }
    // The intercept is all but free; a trace of penalty keeps it finite if all labels agree.
    Eigen::VectorXd penalty = Eigen::VectorXd::Ones(width);
    penalty[width - 1] = 1e-6;

    // Newton's method. The loss is convex, and a step is shortened only while it is wild.
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(width);
    for (int round = 0; round < 200; ++round) {
        const Eigen::ArrayXd beliefs = 1 / (1 + (-values.lazyProduct(weights)).array().exp());
        const Eigen::VectorXd errors = beliefs - labels;
        const Eigen::MatrixXd weighted = values.array().colwise() * (beliefs * (1 - beliefs));
        Eigen::MatrixXd curvature = values.transpose().lazyProduct(weighted);
        curvature.diagonal() += penalty;
        const Eigen::VectorXd slope =
            values.transpose().lazyProduct(errors) + penalty.cwiseProduct(weights);
        const Eigen::VectorXd step = curvature.ldlt().solve(slope);
        const double length = step.lpNorm<Eigen::Infinity>();
        weights -= step / std::max(length, 1.0);
        if (length < 1e-10) break;
    }
    model.weights.assign(weights.begin(), weights.end());
    return model;
}

}  // namespace tutti
