#include "features/extend/method/collaboration.hpp"

#include <cmath>

#include "base/core/collections.hpp"
#include "features/extend/method/gold.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

/// Three events share two papers, two share a third, and one stands alone: 9 reports in all.
class SmallReading : public ::testing::Test {
protected:
    Collaboration clustered(ClarinetOptions::Frequency frequency, int threshold) const {
        const ClarinetOptions options{frequency, ClarinetOptions::Weight::inverse_frequency,
                                      threshold};
        auto found = collaboration_graph(graph, options);
        cluster_events(found, graph, options, 1);
        return found;
    }

    /// Each event is known by its regulator.
    std::string regulators_of(const std::vector<std::size_t>& events) const {
        std::string names;
        for (const auto event : events) {
            names += graph.family[graph.links[event].edge.regulator].variable[0];
        }
        std::ranges::sort(names);
        return names;
    }

    std::string kept_in(const Collaboration& found) const {
        auto events = indices(found.events.size());
        std::erase_if(events, [&](std::size_t event) { return !found.events[event].kept; });
        return regulators_of(events);
    }

    EventGraph graph =
        match_events(model_from("A;;;2;1\nB;A;;2;0\nC;B;;2;0\n"),
                     events_from("A,X,positive,PMC1\nX,C,negative,PMC1\nC,B,positive,PMC1\n"
                                 "A,X,positive,PMC2\nX,C,negative,PMC2\nC,B,positive,PMC2\n"
                                 "B,Y,positive,PMC3\nY,Z,positive,PMC3\nZ,W,positive,PMC4\n"),
                     {});
};

TEST_F(SmallReading, KeepsEventsByTheirFrequencyClass) {
    using enum ClarinetOptions::Frequency;
    EXPECT_THAT(
        mapped(clustered(degree, 1).events, [](const EventStanding& one) { return one.degree; }),
        UnorderedElementsAre(2, 2, 2, 1, 1, 0));
    // Half the highest frequency is class 1, and an event without neighbours has no class.
    EXPECT_EQ(kept_in(clustered(degree, 0)), "ACX");
    EXPECT_EQ(kept_in(clustered(degree, 1)), "ABCXY");
    EXPECT_EQ(kept_in(clustered(count, 0)), "ACX");
    EXPECT_EQ(kept_in(clustered(count, 1)), "ABCXYZ");
}

TEST_F(SmallReading, ScoresAndSelectsItsClusters) {
    const auto found = clustered(ClarinetOptions::Frequency::degree, 2);
    ASSERT_EQ(found.clusters.size(), 2);
    const auto& triple = found.clusters[0];
    const auto& pair = found.clusters[1];
    EXPECT_EQ(regulators_of(triple.events), "ACX");
    EXPECT_EQ(regulators_of(pair.events), "BY");

    const double in_triple = 2 * 2 * std::log(9.0 / 2);
    const double in_pair = 2 * std::log(9.0);
    EXPECT_NEAR(triple.mean_inverse_frequency, in_triple, 1e-12);
    EXPECT_NEAR(pair.mean_inverse_frequency, in_pair, 1e-12);
    EXPECT_EQ(triple.mean_frequency_class, 0);
    EXPECT_EQ(pair.mean_frequency_class, 1);
    EXPECT_NEAR(triple.node_overlap, 3.0 / 4, 1e-12);
    EXPECT_NEAR(pair.node_overlap, 1.0 / 3, 1e-12);
    EXPECT_TRUE(triple.on_return_path && triple.selected);
    EXPECT_FALSE(pair.on_return_path || pair.selected);

    // Two unlinked parts with the shares s and 1 - s of all weight have a modularity of 2s(1 - s).
    const double share = in_pair / (in_pair + 3 * in_triple);
    EXPECT_NEAR(found.modularity, 2 * share * (1 - share), 1e-9);
}

TEST_F(SmallReading, AgreesWithAGoldModelOnlyInSignAndDirection) {
    const auto selected =
        mapped(clustered(ClarinetOptions::Frequency::degree, 2).clusters.at(0).events,
               [&](std::size_t event) { return graph.links[event].edge; });
    // It has A -> X and Y -> Z as read, X -> C with the other sign, and B -> Y turned round.
    const auto gold = model_from("A;;;2;1\nX;A;;2;0\nC;X;;2;0\nY;;;2;0\nZ;Y;;2;0\nB;Y;;2;0\n");
    const auto [events, entities] = compare_with_gold(graph, selected, gold);
    EXPECT_THAT((std::array{events.selected, events.correct, events.findable}),
                ElementsAre(3, 1, 2));
    EXPECT_THAT((std::array{entities.selected, entities.correct, entities.findable}),
                ElementsAre(4, 4, 6));
}

TEST(Direction, AListLooksReversedWhenItRunsAgainstTheModel) {
    std::string chain = "N0;;;2;1\n";
    std::string rows;
    for (int i = 1; i <= 8; ++i) {
        const auto from = "N" + std::to_string(i - 1);
        const auto to = "N" + std::to_string(i);
        chain.append(to).append(";").append(from).append(";;2;0\n");
        rows.append(to).append(",").append(from).append(",positive,PMC1\n");
    }
    auto events = events_from(rows);
    const auto direction = [&] { return match_events(model_from(chain), events, {}).direction; };
    EXPECT_EQ(direction().against_model, 8);
    EXPECT_TRUE(direction().looks_reversed());
    reverse_events(events);
    EXPECT_EQ(direction().along_model, 8);
    EXPECT_FALSE(direction().looks_reversed());

    // Three of three may be chance.
    reverse_events(events);
    events.resize(3);
    EXPECT_FALSE(direction().looks_reversed());
}

}  // namespace
}  // namespace tutti::testing
