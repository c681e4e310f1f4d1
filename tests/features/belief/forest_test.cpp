#include <gtest/gtest.h>

#include <algorithm>

#include "features/belief/learning.hpp"

namespace tutti {
namespace {

Support mentioned(std::uint32_t times) {
    return {.sources = {{"reach", times}}};
}

BeliefModel forest_of(const std::vector<CuratedCase>& cases) {
    return train_forest(cases, FeatureSet::counts, indra_belief(), 200, 1);
}

TEST(Forest, LearnsABandAndSplitsHalfwayBetweenTheValuesSeen) {
    const auto model = forest_of(one_by_one(std::vector<CuratedCase>{
        {mentioned(2), 0, 40}, {mentioned(10), 40, 40}, {mentioned(20), 0, 40}}));
    EXPECT_NEAR(model.belief(mentioned(6)), 0, 1e-9);
    EXPECT_NEAR(model.belief(mentioned(7)), 1, 1e-9);
    EXPECT_NEAR(model.belief(mentioned(15)), 1, 1e-9);
    EXPECT_NEAR(model.belief(mentioned(16)), 0, 1e-9);
}

TEST(Forest, GivesTheShareThatIsCorrectAmongEqualCases) {
    const auto model = forest_of(
        one_by_one(std::vector<CuratedCase>{{mentioned(1), 30, 100}, {mentioned(2), 80, 100}}));
    EXPECT_NEAR(model.belief(mentioned(1)), 0.3, 0.01);
    EXPECT_NEAR(model.belief(mentioned(2)), 0.8, 0.01);
    EXPECT_FALSE(std::ranges::all_of(model.forest, [&](const Tree& tree) {
        return tree.back().value == model.forest.front().back().value;
    })) << "each tree has a sample of its own";
}

TEST(Forest, SplitsFirstWhereGiniImpurityFallsMost) {
    const auto model = forest_of(one_by_one(std::vector<CuratedCase>{{mentioned(1), 0, 200},
                                                                     {mentioned(2), 20, 200},
                                                                     {mentioned(3), 180, 200},
                                                                     {mentioned(4), 200, 200}}));
    for (const auto& tree : model.forest) EXPECT_EQ(tree.front().value, 2.5);
}

}  // namespace
}  // namespace tutti
