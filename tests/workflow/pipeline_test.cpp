#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

class Pipeline : public ::testing::Test {
protected:
    Pipeline() {
        fs::copy(source_file("configs"), scratch / "configs", fs::copy_options::recursive);
    }

    /// The demo, with `more` after its last line and `extend` under its section of that name.
    Arguments demo(const std::string& extend = {}, const std::string& more = {}) const {
        auto text = file_at(example("demo/pipeline.toml")).bytes + more;
        text.insert(text.find("[extend]\n") + 9, extend + '\n');
        return {"run", scratch.write("configs/demo/pipeline.toml", text), "--json"};
    }

    static std::vector<std::string> computed(const Arguments& command) {
        return run_tutti(command).json()["computed"];
    }

    const Scratch scratch;
    const fs::path out = scratch / "out/demo";
};

TEST_F(Pipeline, LeadsFromAnAddedEdgeBackToItsSentences) {
    const auto answer = run_tutti(demo()).json();
    EXPECT_EQ(answer["read"]["documents"], 4);
    EXPECT_EQ(answer["extend"]["best"]["average_error"], 0);
    EXPECT_EQ(answer["screen"]["variants"], 2 * 15 * 15) << "the screen takes the extended model";

    auto evidence = records(out / "extend/edge_evidence.tsv");
    std::erase_if(evidence, [](Record& row) { return row["target"] != "BAD"; });
    ASSERT_EQ(evidence.size(), 2);
    for (auto& row : evidence) {
        EXPECT_THAT(file_at(example("demo/papers/survival.txt")).bytes, HasSubstr(row["sentence"]));
        EXPECT_THAT(row["sentence"], HasSubstr("BAD"));
        EXPECT_THAT(row["paper"], ::testing::StrCaseEq("survival"));
        EXPECT_GT(std::stod(row["belief"]), 0);
        EXPECT_THAT(file_at(out / "assemble/statements.jsonl").bytes,
                    HasSubstr("\"matches_hash\":\"" + row["statement"] + '"'));
        EXPECT_THAT(file_at(out / "report.html").bytes, HasSubstr(row["sentence"]));
    }
}

TEST_F(Pipeline, RepeatsOnlyWhatHasChanged) {
    EXPECT_THAT(computed(demo()), ElementsAre("read", "assemble", "extend", "screen", "mine"));
    const auto first = contents_of(out);
    EXPECT_THAT(computed(demo()), IsEmpty());
    EXPECT_TRUE(contents_of(out) == first);

    EXPECT_THAT(computed(demo("beam = 5")), ElementsAre("extend")) << "it finds the same model";
    EXPECT_THAT(computed(demo("max-edges = 1")), ElementsAre("extend", "screen", "mine"));
    fs::remove(out / "screen/mutants.tsv");
    EXPECT_THAT(computed(demo("max-edges = 1")), ElementsAre("screen"));

    scratch.write("configs/demo/papers/new.txt", "PTEN inhibits PI3K.");
    const auto grown = run_tutti(demo()).json();
    EXPECT_EQ(grown["read"]["documents"], 5);
    EXPECT_EQ(grown["computed"].size(), 5);
}

TEST_F(Pipeline, AScanSharesTheStagesBeforeTheOneThatItVaries) {
    const auto command = demo({}, "[scan]\nextend.max-edges = [1, 3]\n");
    ASSERT_EQ(run_tutti(command).json()["failed"], 0);
    EXPECT_TRUE(fs::exists(out / "assemble/statements.jsonl"));
    EXPECT_FALSE(fs::exists(out / "points/1/assemble"));
    auto rows = records(out / "scan.tsv");
    ASSERT_EQ(rows.size(), 2);
    EXPECT_EQ(rows[0]["extend.best.added"] + rows[1]["extend.best.added"], "13");

    const auto expected = contents_of(out);
    fs::remove_all(out);
    ASSERT_EQ(run_command(on_ranks(2) + Arguments{program_path()} + command).status, 0);
    EXPECT_TRUE(contents_of(out) == expected);
}

TEST_F(Pipeline, FindsASlipInALateStageBeforeAnyWork) {
    EXPECT_THAT(run_tutti(demo("names = 'absent.csv'")).err,
                AllOf(HasSubstr("[extend]"), HasSubstr("absent.csv: does not exist")));
    EXPECT_THAT(run_tutti(demo("metod = 'search'")).err, HasSubstr("did you mean 'method'?"));
    EXPECT_THAT(run_tutti(demo({}, "[sceen]\n")).err, HasSubstr("did you mean 'screen'?"));
    EXPECT_EQ(run_tutti(demo() + Arguments{"--dry-run"}).json()["unchecked_stages"].size(), 4);
    EXPECT_FALSE(fs::exists(out));
}

}  // namespace
}  // namespace tutti::testing
