#include <opencv2/ml.hpp>

#include "assembly/forest_library.hpp"

namespace {

/// The trees are kept in a form of our own, which later releases of OpenCV cannot outdate.
std::uint32_t copy_subtree(const cv::ml::RTrees& forest, int index, tutti::Tree& tree) {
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

void tutti_grow_forest(std::span<const float> values, std::span<const float> labels,
                       std::size_t trees, std::uint64_t seed, std::vector<tutti::Tree>& forest) {
    const auto matrix = [&](std::span<const float> numbers) {
        return cv::Mat(std::vector(numbers.begin(), numbers.end()), true)
            .reshape(1, static_cast<int>(labels.size()));
    };
    // Regression on 0 and 1 splits as the Gini index does, and its leaves hold shares, not votes.
    const auto grown = cv::ml::RTrees::create();
    grown->setMaxDepth(13);
    grown->setMinSampleCount(2);
    grown->setRegressionAccuracy(0);
    grown->setTermCriteria({cv::TermCriteria::COUNT, static_cast<int>(trees), 0});
    cv::theRNG() = cv::RNG(seed);  // one for each thread
    grown->train(matrix(values), cv::ml::ROW_SAMPLE, matrix(labels));
    for (const int root : grown->getRoots()) copy_subtree(*grown, root, forest.emplace_back());
}
