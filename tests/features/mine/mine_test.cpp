#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "features/mine/io/graph_files.hpp"
#include "features/mine/search/notation.hpp"
#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/subgraphs.hpp"

namespace tutti::testing {
namespace {

class Mine : public ::testing::Test {
protected:
    Finished run(const fs::path& input, const Arguments& options) const {
        return run_tutti(Arguments{"mine", input, "--json", "-o", scratch / "out"} + options);
    }

    std::vector<Record> table(const std::string& name) const {
        return records(scratch / ("out/" + name + ".tsv"));
    }

    Shape shape(const Record& row) {
        return shape_of(parse_pattern(row.at("nodes") + ";" + row.at("edges"), labels), true);
    }

    Scratch scratch;
    mining::Collection labels;
};

TEST_F(Mine, MeetsEveryCountOfThePeers) {
    REQUIRE_REFERENCE_DATA();
    for (const auto& row : records(reference("patterns/expected/pattern_counts.tsv"))) {
        // The benchmarks check the one that takes a gigabyte.
        if (std::stoi(row.at("patterns")) > 200'000) continue;
        SCOPED_TRACE(row.at("input") + " at " + row.at("min_support"));
        const auto found =
            run(reference("patterns/" + row.at("input")), {"--min-support", row.at("min_support")})
                .json();
        EXPECT_EQ(found["support_sum"].dump(), row.at("sum_of_supports"));
        std::map<int, int> sizes;
        for (const auto& pattern : table("patterns")) ++sizes[std::stoi(pattern.at("edge_count"))];
        std::vector<std::string> listed;
        listed.reserve(sizes.size());
        for (const auto& [edges, count] : sizes) {
            listed.push_back(std::to_string(edges) + ":" + std::to_string(count));
        }
        EXPECT_EQ(joined(listed, ","), row.at("by_edge_count"));
    }
}

void expect_columns(const std::vector<Record>& found, const std::vector<Record>& expected,
                    const Record& our_name_for) {
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t row = 0; row < found.size(); ++row) {
        for (const auto& [theirs, ours] : our_name_for) {
            ASSERT_EQ(found[row].at(ours), expected[row].at(theirs)) << theirs << " in row " << row;
        }
    }
}

TEST_F(Mine, RepeatsThePublishedStudy) {
    REQUIRE_REFERENCE_DATA();
    const auto expected = [](const std::string& name) {
        return records(reference("patterns/expected/r29_" + name + ".tsv"));
    };
    const auto found = run(reference("patterns/biomodels_r29.tar.xz"),
                           {"--min-support", "350", "--motif", "cycle2"})
                           .json();
    EXPECT_EQ(found["graphs"], 560);
    EXPECT_EQ(found["patterns"], 37);
    EXPECT_EQ(found["queries"][0].dump(),
              R"({"embeddings":24988,"graphs":327,"models":324,"query":"cycle2"})");

    std::map<Shape, Record> ours;
    for (const auto& row : table("patterns")) ours[shape(row)] = row;
    Record columns{{"model", "model"}, {"cycle2", "cycle2"}};
    for (auto row : expected("s350.published")) {
        const bool has_edges = !row["edges"].empty();
        const auto& own = ours.at(shape(row));
        EXPECT_EQ(own.at("support"), row["support"]);
        if (has_edges) columns[row["pattern_id"]] = "P" + own.at("pattern");
    }
    expect_columns(table("features"), expected("s350_feature_matrix"), columns);

    columns.clear();
    const auto models = table("models");
    for (const auto& [name, value] : models.front()) columns[name] = name;
    std::erase_if(columns, [](const auto& column) {
        return is_one_of(column.first, {"nodes", "edges"});
    });
    expect_columns(models, expected("model_counts"), columns);
    EXPECT_THAT(table("reaction_classes"),
                ::testing::UnorderedElementsAreArray(expected("reaction_classes")));
    EXPECT_THAT(
        table("key_figures").front(),
        ::testing::IsSupersetOf(Record{
            {"models_with_species", "557"}, {"species", "16843"}, {"mean_reactions", "37.7796"}}));
}

TEST_F(Mine, GivesTheKnownSimilaritiesAndSboPatterns) {
    REQUIRE_REFERENCE_DATA();
    const auto models = reference("patterns/biomodels_r29.tar.xz");
    run(models, {"--min-support", "350", "--neighbours", "574"}).json();
    const auto pairs = file_at(scratch / "out/neighbours.tsv").bytes;
    for (const auto& [first, second] :
         {std::pair{"001", "002\t0.989176"}, {"003", "005\t0.196041"}, {"005", "497\t0.936687"}}) {
        const auto end = pairs.find(second, pairs.find(std::string("\nBIOMD0000000") + first));
        ASSERT_NE(end, std::string::npos);
        EXPECT_EQ(pairs.substr(pairs.rfind('\n', end) + 13, 3), first);
    }
    const auto found = run(models, {"--min-support", "12", "--labels", "sbo"}).json();
    EXPECT_EQ(found["graphs"], 116);
    EXPECT_EQ(found["patterns"], 238);
    EXPECT_EQ(found["support_sum"], 3489);
}

TEST_F(Mine, RoundsSharesUpAndFiltersByTheMaximum) {
    REQUIRE_REFERENCE_DATA();
    EXPECT_EQ(run(reference("patterns/graphs/r1like.dot"),
                  {"--min-support", "27", "--max-support", "86%"})
                  .json()["patterns"],
              5);
}

TEST_F(Mine, CountsGraphsOrModels) {
    const auto parts =
        scratch.write("parts.dot", "digraph m_0 {a->b} digraph m_1 {a->b} digraph n_0 {a->b}");
    EXPECT_EQ(run(parts, {"--min-support", "1"}).json()["support_sum"], 6);
    EXPECT_EQ(run(parts, {"--min-support", "100%", "--by", "model"}).json()["support_sum"], 4);
}

TEST_F(Mine, ShowsOccurrencesByTheModelsNames) {
    const auto found = run(example("mining"), {"--pattern", "S,S,R,S; 0>2:r,1>2:r,2>3:p", "--motif",
                                               "feedback2", "cycle2"})
                           .json();
    EXPECT_EQ(found["patterns"], 0);
    EXPECT_EQ(found["queries"][0]["embeddings"], 2);
    EXPECT_EQ(found["queries"][1]["models"], 2);
    EXPECT_EQ(found["queries"][2]["models"], 3);
    const auto rows = table("occurrences");
    EXPECT_EQ(rows[2], (Record{{"query", "Q1"},
                               {"model", "enzyme"},
                               {"node", "2"},
                               {"id", "bind"},
                               {"name", "binding"}}));
    EXPECT_EQ(rows[3].at("name"), "complex");
}

TEST_F(Mine, ItsDotIsAQueryWithTheSameSupports) {
    run(example("mining"), {"--min-support", "2"}).json();
    const auto patterns = table("patterns");
    ASSERT_GT(patterns.size(), 10);
    const auto dot = scratch.write("asked.dot", file_at(scratch / "out/patterns.dot").bytes);
    run(example("mining"), {"--query", dot}).json();
    expect_columns(table("queries"), patterns, {{"support", "graphs"}, {"edges", "edges"}});
    run(example("mining"), {}).json();
    EXPECT_FALSE(fs::exists(scratch / "out/queries.tsv"));
}

TEST_F(Mine, FindsMotifsInLogicalModels) {
    const auto model = scratch.write("m.bnet", "targets, factors\nA, !C\nB, A\nC, A & B\n");
    const auto found =
        run(model, {"--motif", "feedback2", "feedback3", "feedforward", "--count", "distinct"})
            .json();
    for (const auto& query : found["queries"]) EXPECT_EQ(query["embeddings"], 1) << query;
}

TEST_F(Mine, KeepsWhatItFoundAtALimit) {
    const auto stopped = run(example("mining"), {"--min-support", "1", "--max-patterns", "40"});
    EXPECT_EQ(stopped.json()["complete"], false);
    EXPECT_THAT(stopped.err,
                AllOf(HasSubstr("INCOMPLETE"), HasSubstr("40 patterns"), HasSubstr("--max-edges")));
    EXPECT_EQ(table("patterns").size(), 40);
    EXPECT_EQ(table("key_figures").front().at("complete"), "0");
}

TEST_F(Mine, RefusesWhatCannotBeMeant) {
    for (const auto& [options, message] :
         std::map<Arguments, std::string>{{{"--min-support", "0.5"}, "a share like 80%"},
                                          {{"--max-support", "1"}, "set --min-support too"},
                                          {{"--pattern", "S,R"}, "not connected"},
                                          {{"--pattern", "S,R; 0>2:r"}, "nodes from 0 to 1"},
                                          {{"--show", "999"}, "no pattern 999"}}) {
        const auto refused = run(example("mining"), options);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(message));
    }
}

TEST_F(Mine, IsTheSameOnAnyLayout) {
    std::mt19937 random(4);
    const auto collection = random_collection(random, 12, 20, 30);
    std::string dot;
    for (const auto& graph : collection.graphs) dot += write_dot(graph, collection, "g", 0);
    const auto input = scratch.write("random.dot", dot);
    for (const auto* strategy : {"lists", "levels"}) {
        fs::remove_all(scratch / "out");
        expect_same_on_any_layout(
            {"mine", input, "--min-support", "2", "--max-patterns", "9000", "--strategy", strategy,
             "--features", "9", "--motif", "cycle3", "-o", scratch / "out"},
            scratch / "out");
    }
}

}  // namespace
}  // namespace tutti::testing
