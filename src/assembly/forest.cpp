#include <opencv2/ml.hpp>

#include "tutti/assembly/learning.hpp"

namespace tutti {
namespace {

/// The trees are kept in a form of our own, which later releases of OpenCV cannot outdate.
std::uint32_t copy_subtree(const cv::ml::RTrees& forest, int index, Tree& tree) {
    const auto& node = forest.getNodes()[index];
    const auto place = static_cast<std::uint32_t>(tree.size());
    tree.push_back({.value = node.value});
    if (node.split < 0) return place;

    const auto& split = forest.getSplits()[node.split];
    const auto left = copy_subtree(forest, split.inversed ? node.right : node.left, tree);
    const auto right = copy_subtree(forest, split.inversed ? node.left : node.right, tree);
    tree[place] = {static_cast<std::uint32_t>(split.varIdx), split.c, left, right};
    return place;
}

}  // namespace

BeliefModel train_forest(std::span<const CuratedCase> cases, FeatureSet set,
                         const BeliefModel& start, std::size_t trees, Seed seed) {
    BeliefModel model{"forest", Repeats::count_once, start.laws, start.other_sources,
                      features_for(cases, set)};
    cv::Mat_<float> values(static_cast<int>(cases.size()), static_cast<int>(model.features.size()));
    cv::Mat_<float> labels(values.rows, 1);
    for (int row = 0; row < values.rows; ++row) {
        labels(row) = static_cast<float>(cases[row].correct);
        for (int i = 0; i < values.cols; ++i) {
            const auto& feature = model.features[i];
            values(row, i) =
                static_cast<float>(feature.in(cases[row].support).value_or(feature.fallback));
        }
    }
    // Regression on 0 and 1 splits as the Gini index does, and its leaves hold shares, not votes.
    const auto forest = cv::ml::RTrees::create();
    forest->setMaxDepth(13);
    forest->setMinSampleCount(2);
    forest->setRegressionAccuracy(0);
    forest->setTermCriteria({cv::TermCriteria::COUNT, static_cast<int>(trees), 0});
    cv::theRNG() = cv::RNG(seed);  // one for each thread
    forest->train(values, cv::ml::ROW_SAMPLE, labels);
    for (const int root : forest->getRoots()) {
        copy_subtree(*forest, root, model.forest.emplace_back());
    }
    return model;
}

}  // namespace tutti
