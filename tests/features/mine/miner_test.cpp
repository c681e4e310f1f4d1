#include "features/mine/search/miner.hpp"

#include "base/core/collections.hpp"
#include "features/mine/search/notation.hpp"
#include "support/expect.hpp"
#include "support/subgraphs.hpp"

namespace tutti::testing {
namespace {

using namespace mining;
using Supports = std::map<Shape, std::size_t>;

Supports mined_shapes(const Miner& miner, const MiningOptions& options, bool directed) {
    Supports found;
    for (const auto& pattern : miner.mine(options).patterns) {
        const auto shape = shape_of(graph_of(pattern, miner.alphabet()), directed);
        EXPECT_TRUE(found.emplace(shape, pattern.support).second) << "reported twice";
    }
    return found;
}

Supports where(Supports supports, const auto& keeps) {
    std::erase_if(supports, [&](const auto& entry) { return !keeps(entry.first, entry.second); });
    return supports;
}

LabelledGraph as_graph(const Shape& shape) {
    return {shape.first, shape.second};
}

Collection copies_of(const std::string& pattern, std::size_t count) {
    Collection collection;
    const NamedGraph graph{parse_pattern(pattern, collection)};
    collection.graphs.assign(count, graph);
    return collection;
}

Collection star(std::size_t leaves) {
    auto collection = copies_of("S,R; 0>1:r", 1);
    auto& graph = collection.graphs[0];
    while (graph.edges.size() < leaves) {
        graph.edges.push_back({0, static_cast<Node>(graph.nodes.size()), 0});
        graph.nodes.push_back(1);
    }
    return collection;
}

class Mining : public ::testing::Test {
protected:
    Workers workers{Workers::ThisRankOnly{1}};
};

TEST_F(Mining, BothStrategiesAgreeWithBruteForce) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto collection = random_collection(random, 6, 6, 8);
        const Miner miner(workers, collection);
        MiningOptions options{.min_support = 1 + seed % 3};
        if (seed % 4 == 0) options.max_support = 4;
        if (seed % 5 == 0) options.max_nodes = 3;
        if (seed % 7 == 0) std::tie(options.min_edges, options.max_edges) = std::pair(2, 4);
        const auto expected =
            where(all_supports(collection), [&](const Shape& shape, auto support) {
                return support >= options.min_support && support <= options.max_support &&
                       shape.first.size() <= options.max_nodes &&
                       shape.second.size() >= options.min_edges &&
                       shape.second.size() <= options.max_edges;
            });
        for (const auto strategy : {Strategy::lists, Strategy::levels}) {
            options.strategy = strategy;
            ASSERT_TRUE(mined_shapes(miner, options, collection.directed) == expected);
        }
    }
}

TEST_F(Mining, StrategiesAgreeOnGraphsOfEveryWidth) {
    for (const std::size_t nodes : {30, 120, 250, 600}) {
        std::mt19937 random(nodes);
        const Miner miner(workers, random_collection(random, 8, nodes, nodes));
        const auto with = [&](Strategy strategy) {
            return mapped(
                miner.mine({.min_support = 3, .max_edges = 4, .strategy = strategy}).patterns,
                [](const Pattern& one) { return std::pair(one.code, one.support); });
        };
        EXPECT_GT(with(Strategy::lists).size(), 20);
        EXPECT_TRUE(with(Strategy::lists) == with(Strategy::levels)) << nodes;
    }
}

TEST_F(Mining, ClosedAndMaximalFollowTheirDefinitions) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        const auto collection = random_collection(random, 5, 5, 6);
        const auto frequent =
            where(all_supports(collection),
                  [](const Shape& /*shape*/, auto support) { return support >= 2; });
        const auto keep = seed % 2 == 0 ? Keep::closed : Keep::maximal;
        const auto max_edges = seed % 3 == 0 ? 2 : unlimited;
        const auto expected = where(frequent, [&](const Shape& shape, std::size_t support) {
            return shape.second.size() <= max_edges &&
                   std::ranges::none_of(frequent, [&](const auto& other) {
                       return other.first.second.size() == shape.second.size() + 1 &&
                              (keep == Keep::maximal || other.second == support) &&
                              embeddings_by_listing(as_graph(shape), as_graph(other.first),
                                                    collection.directed) > 0;
                   });
        });
        EXPECT_TRUE(mined_shapes(Miner(workers, collection),
                                 {.min_support = 2, .max_edges = max_edges, .keep = keep},
                                 collection.directed) == expected)
            << seed;
    }
}

TEST_F(Mining, TheTopAreTheStartOfTheWholeList) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const Miner miner(workers, random_collection(random, 9, 7, 10));
        const auto keep = static_cast<Keep>(seed % 3);
        auto expected = mapped(miner.mine({.keep = keep}).patterns, std::mem_fn(&Pattern::code));
        const std::size_t top = 1 + seed * seed;
        expected.resize(std::min(expected.size(), top));
        EXPECT_EQ(
            mapped(miner.mine({.top = top, .keep = keep}).patterns, std::mem_fn(&Pattern::code)),
            expected);
    }
}

void expect_true_occurrence(const LabelledGraph& pattern, const Occurrence& occurrence,
                            const Collection& collection) {
    // Labels of their own leave the nodes no other places.
    auto pinned = pattern;
    LabelledGraph graph = collection.graphs[occurrence.graph];
    for (Node node = 0; node < pattern.nodes.size(); ++node) {
        EXPECT_EQ(graph.nodes[occurrence.nodes[node]], pattern.nodes[node]);
        pinned.nodes[node] = graph.nodes[occurrence.nodes[node]] = 100 + node;
    }
    EXPECT_GT(embeddings_by_listing(pinned, graph, collection.directed), 0);
}

TEST_F(Mining, CountsAndOccurrencesAgreeWithListing) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto collection = random_collection(random, 2, 9, seed % 2 == 0 ? 14 : 70);
        const Miner miner(workers, collection);
        const auto mined = miner.mine({.max_edges = 4}).patterns;
        const auto patterns = mapped(indices(25), [&](std::size_t /*draw*/) {
            return graph_of(mined[random() % mined.size()], miner.alphabet());
        });
        const auto counts = miner.count(patterns);
        const auto distinct = miner.count_distinct(patterns);
        const auto found = miner.find(patterns);
        for (std::size_t i = 0; i < patterns.size(); ++i) {
            auto expected = mapped(collection.graphs, [&](const LabelledGraph& graph) {
                return embeddings_by_listing(patterns[i], graph, collection.directed);
            });
            ASSERT_EQ(counts[i], expected);
            EXPECT_EQ(found[i].size(), expected.size() - std::ranges::count(expected, 0));
            for (const auto& one : found[i]) expect_true_occurrence(patterns[i], one, collection);
            for (auto& count : expected) {
                count /= embeddings_by_listing(patterns[i], patterns[i], collection.directed);
            }
            ASSERT_EQ(distinct[i], expected);
        }
    }
}

TEST_F(Mining, AHubIsCountedByFormula) {
    const Miner miner(workers, star(900));
    const auto counts = miner.count({star(6).graphs[0], star(7).graphs[0]});
    EXPECT_EQ(counts[0], std::vector{std::uint64_t{900} * 899 * 898 * 897 * 896 * 895});
    EXPECT_EQ(counts[1], std::nullopt);
}

TEST_F(Mining, ListsGiveWayAtAHub) {
    const auto mined = Miner(workers, star(40)).mine({.strategy = Strategy::lists});
    EXPECT_EQ(mined.patterns.size(), 42);
    EXPECT_EQ(mined.stopped_at, Limit::none);
}

TEST_F(Mining, ParallelEdgesEachCount) {
    EXPECT_EQ(Miner(workers, copies_of("S,R; 0>1:r,0>1:m,0>1:m,1>0:p", 1)).mine({}).patterns.size(),
              13);
}

TEST_F(Mining, SaysWhichLimitStoppedIt) {
    EXPECT_EQ(Miner(workers, star(70)).mine({}).stopped_at, Limit::nodes);
    EXPECT_EQ(Miner(workers, star(70)).mine({.max_nodes = 64}).stopped_at, Limit::none);
    std::mt19937 random(1);
    const Miner miner(workers, random_collection(random, 4, 30, 60));
    for (const auto strategy : {Strategy::lists, Strategy::levels}) {
        const auto few = miner.mine({.strategy = strategy, .max_patterns = 500});
        EXPECT_EQ(few.stopped_at, Limit::patterns);
        EXPECT_EQ(few.patterns.size(), 500);
        EXPECT_EQ(miner.mine({.strategy = strategy, .max_megabytes = 1}).stopped_at, Limit::memory);
    }
}

}  // namespace
}  // namespace tutti::testing
