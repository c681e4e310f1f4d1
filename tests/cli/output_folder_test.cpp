#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::Not;

const std::string extend = "extend --model model.csv --events events.csv --properties props.csv ";

void expect_refusal(const Finished& run, const std::string& cause) {
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(cause));
}

TEST(OutputFolder, KeepsFilesThatTuttiDidNotWrite) {
    const FaultCase files("own-files");
    const auto before = contents_of(files / "");
    const std::string clarinet =
        "extend --method clarinet --model model.csv --events events.csv -o .";
    expect_refusal(files.run(clarinet), "clusters.tsv: was not written by tutti");
    expect_refusal(files.run("convert model.csv model.bnd"), "model.cfg: was not written by tutti");
    expect_refusal(files.run("read d.txt --to bionlp -o ."), "d.a2: was not written by tutti");
    EXPECT_TRUE(contents_of(files / "") == before);

    EXPECT_EQ(files.run(clarinet + " --force").status, 0);
    EXPECT_NE(files.text_of("clusters.tsv"), before.at("clusters.tsv"));
    EXPECT_EQ(files.text_of("front.svg"), before.at("front.svg")) << "clarinet draws no front";
}

TEST(OutputFolder, RefusesBeforeComputing) {
    const FaultCase files("convert-wipes-results");
    files.write("out/probabilities.tsv", "mine");
    expect_refusal(files.run("check --model model.csv --properties props.csv --runs 1e9 -o out"),
                   "probabilities.tsv");
}

TEST(OutputFolder, KeepsAnotherCommandsResultsUnlessForced) {
    const FaultCase files("convert-wipes-results");
    ASSERT_EQ(files.run(extend + "-o out").status, 0);
    const auto before = contents_of(files / "out");
    ASSERT_EQ(files.run("convert out/extended_model.csv final.sbml -o out").status, 0);
    ASSERT_EQ(files.run("report out").status, 0);
    const std::string simulate = "simulate --model model.csv -o out";
    expect_refusal(files.run(simulate), "is a result of 'extend'");
    auto after = contents_of(files / "out");
    EXPECT_EQ(after.erase("final.sbml"), 1);
    EXPECT_TRUE(after == before);

    ASSERT_EQ(files.run(simulate + " --force").status, 0);
    EXPECT_FALSE(fs::exists(files / "out/added_edges.tsv"));
    EXPECT_TRUE(fs::exists(files / "out/final.sbml"));
}

TEST(OutputFolder, TakesAnEditedResultForTheUsers) {
    const FaultCase files("convert-wipes-results");
    ASSERT_EQ(files.run(extend + "-o out").status, 0);
    ASSERT_EQ(files.run(extend + "-o out --seed 2").status, 0);
    files.write("out/extended_model.csv", "edited");
    expect_refusal(files.run(extend + "-o out"), "has been changed since tutti wrote it");
    EXPECT_EQ(files.text_of("out/extended_model.csv"), "edited");
}

TEST(OutputFolder, LosesWhatOnlyAnEarlierRunWrote) {
    const FaultCase files("stale-fries");
    ASSERT_EQ(files.run("read papers --to fries -o r").status, 0);
    fs::remove(files / "papers/retracted.txt");
    ASSERT_EQ(files.run("read papers --to fries -o r").status, 0);
    EXPECT_EQ(files.run("assemble r/*.json -o a --json").json()["raw"], 1);
}

TEST(Stages, AreRunAgainWhenAResultIsDamaged) {
    const FaultCase files("damaged-files");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    const auto statements = files.text_of("out/read/statements.jsonl");
    for (const auto* damage : {"", "{"}) {
        files.write("out/read/statements.jsonl", damage);
        const auto run = files.run("run p.toml --json");
        EXPECT_THAT(run.json()["computed"], ElementsAre("read"));
        EXPECT_EQ(run.err.find("that version is now") != std::string::npos, *damage != '\0');
        EXPECT_EQ(files.text_of("out/read/statements.jsonl"), statements);
    }
}

TEST(Stages, AreRunAgainWhenAnInputIsRenamed) {
    const FaultCase files("stale-rename");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    fs::rename(files / "papers/PMC111.txt", files / "papers/PMC222.txt");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    EXPECT_THAT(files.text_of("out/assemble/statements.jsonl"),
                AllOf(HasSubstr("PMC222"), Not(HasSubstr("PMC111"))));
}

TEST(Stages, NeverFeedOnAnEarlierRunsFiles) {
    const FaultCase files("stale-statements");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    files.write("papers/PMC111.txt", "AKT inhibits BAD.");
    files.write("p.toml", files.text_of("p.toml") + "to = 'biorecipe'\n");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    EXPECT_EQ(files.text_of("out/assemble/network.sif"), "AKT\t-1\tBAD\n");
}

TEST(Stages, ThatTheConfigurationLacksAreRemovedUnlessTheyAreItsInput) {
    const FaultCase files("stale-statements");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    files.write("p.toml", "output = 'out'\n[assemble]\ninput = 'out/read/statements.jsonl'\n");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    EXPECT_TRUE(fs::exists(files / "out/read/papers.tsv"));
    files.write("p.toml", "output = 'out'\n[read]\ninput = 'papers'\n");
    ASSERT_EQ(files.run("run p.toml").status, 0);
    EXPECT_FALSE(fs::exists(files / "out/assemble"));
}

TEST(Scan, LosesItsOldPointsAndNamesNoFolderOfTheMachine) {
    const FaultCase files("convert-wipes-results");
    const std::string scan =
        "command = 'check'\nproperties = 'props.csv'\noutput = 'out'\n[scan]\n"
        "model = ['model.csv', 'absent.csv']\nseed = ";
    files.write("scan.toml", scan + "[1, 2, 3]");
    ASSERT_EQ(files.run("run scan.toml").status, 0);
    files.write("out/points/3/notes.txt", "mine");
    files.write("scan.toml", scan + "[1]");
    ASSERT_EQ(files.run("run scan.toml").status, 0);
    EXPECT_THAT(contents_of(files / "out/points/3"), ElementsAre(::testing::Key("notes.txt")));
    EXPECT_FALSE(fs::exists(files / "out/points/2/results.h5"));
    for (const auto* name : {"results.h5", "report.html", "scan.tsv", "points/1/results.h5"}) {
        EXPECT_THAT(file_at(files / "out" / name).bytes, Not(HasSubstr((files / "").string())))
            << name;
    }
}

TEST(Reading, SurvivesAKillAtAnyMomentAndATwinJob) {
    const Scratch scratch;
    for (int i = 0; i < 12; ++i) {
        scratch.write(fmt::format("papers/p{}.txt", i),
                      fmt::format("RAF{} activates ERK.", i) + std::string(270'000, ' '));
    }
    const Arguments read{program_path(), "read",          scratch / "papers",
                         "-o",           scratch / "out", "--json"};
    const double whole = run_command(read).seconds;
    const auto expected = contents_of(scratch / "out");
    for (int trial = 0; trial < 12; ++trial) {
        Running killed(read);
        std::this_thread::sleep_for(std::chrono::duration<double>(whole * (0.5 + trial / 20.0)));
        killed.send(SIGKILL);
        killed.wait();
        fs::remove(scratch / "out/.publishing");  // which would only make the next job wait
        Running one(read);
        Running twin(read);
        ASSERT_EQ(one.wait().json()["documents"], 12);
        ASSERT_EQ(twin.wait().json()["documents"], 12);
        ASSERT_TRUE(contents_of(scratch / "out") == expected);
    }
}

}  // namespace
}  // namespace tutti::testing
