#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

class RunFile : public ::testing::Test {
protected:
    RunFile() { fs::copy(example("egfr"), scratch / "data"); }

    /// Writes a configuration that checks the example, with these further lines.
    Arguments run(const std::string& more) const {
        return {"run",
                scratch.write(
                    "runs/check.toml",
                    "command = 'check'\nmodel = '../data/model.csv'\nformula = 'F[60](RAF==1)'\n"
                    "output = '../out'\n" +
                        more)};
    }

    const Scratch scratch;
    const fs::path out = scratch / "out";
};

TEST_F(RunFile, GivesWhatTheCommandLineGives) {
    const auto direct =
        run_tutti({"check", "--model", example("egfr/model.csv"), "--formula", "F[60](RAF==1)",
                   "--scenario", "1", "--pin", "AKT=0", "MYC=1", "--seed", "7", "--json"});
    const auto command =
        run("scenario = 1\npin = ['AKT=0', 'MYC=1']\nseed = 3\nCheckpoint_Every = 0.5\n");
    EXPECT_EQ(run_tutti(command + Arguments{"--dry-run", "--json"}).json()["points"], 1);
    EXPECT_FALSE(fs::exists(out));
    EXPECT_EQ(run_tutti(command + Arguments{"--seed", "7", "--json"}).out, direct.out);
    EXPECT_TRUE(fs::exists(out / "results.h5"));
}

TEST_F(RunFile, NamesItsFaultsByLine) {
    for (const auto& [lines, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"senario = 1",
              "check.toml, line 5: 'senario' is not an option of this command; did you mean "
              "'scenario'?"},
             {"runs = 0", "line 5: '0' does not fit"},
             {"runs = [1, 2]", "under [scan]"},
             {"runs = ten", "line 5"},
             {"[scan]\nseed = { from = 5, to = 1 }", "line 6: give a list, or a range"},
             {"[scan]\nthreads = [1, 2]", "cannot change a result"},
             {"[scan]\nseed = { from = 1, to = 2000 }\nruns = { from = 1, to = 2000 }",
              "over a million points"}}) {
        const auto refused = run_tutti(run(lines));
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(complaint));
    }
}

TEST_F(RunFile, AScanRecordsAFailedPointAndIsTheSameOnAnyLayout) {
    const auto command = run("[scan]\nscenario = [0, 1, 9]\nseed = { from = 1, to = 2 }\n");
    EXPECT_THAT(run_tutti(command + Arguments{"--dry-run"}).err,
                HasSubstr("2 points would fail:\n  point 5: --scenario"));
    EXPECT_EQ(run_tutti(command + Arguments{"--json"}).json()["failed"], 2);
    auto rows = records(out / "scan.tsv");
    ASSERT_EQ(rows.size(), 6);
    EXPECT_EQ(rows[3]["scenario"] + rows[3]["seed"] + rows[3]["status"], "12done");
    EXPECT_EQ(rows[3]["probability.formula"],
              records(out / "points/4/probabilities.tsv").at(0)["probability"]);
    EXPECT_NE(rows[3]["probability.formula"], rows[2]["probability.formula"]);
    EXPECT_THAT(rows[4]["message"], HasSubstr("no scenario '9'"));

    const auto expected = contents_of(out);
    for (const int ranks : {3, 7}) {
        fs::remove_all(out);
        ASSERT_EQ(run_command(on_ranks(ranks) + Arguments{program_path()} + command +
                              Arguments{"--threads", "2"})
                      .status,
                  0);
        EXPECT_TRUE(contents_of(out) == expected) << ranks;
    }
}

TEST_F(RunFile, PartsMergeOnlyWhenAllAreThereAndUpToDate) {
    const auto command = run("scenario = 1\n[scan]\nseed = [1, 2, 3, 4, 5]\n");
    const auto merge = command + Arguments{"--merge", "3"};
    for (const auto* part : {"1/3", "3/3"}) {
        ASSERT_EQ(run_tutti(command + Arguments{"--part", part}).status, 0);
    }
    EXPECT_THAT(run_tutti(merge).err,
                HasSubstr("2 points missing; first run --part 2/3\n  point 2: not computed yet"));
    EXPECT_FALSE(fs::exists(out / "scan.tsv"));

    const auto written = fs::last_write_time(out / "points/1/results.h5");
    ASSERT_EQ(run_tutti(command).status, 0);
    EXPECT_EQ(fs::last_write_time(out / "points/1/results.h5"), written)
        << "a finished point is not computed again";
    const auto whole = contents_of(out);
    ASSERT_EQ(run_tutti(merge).status, 0);
    EXPECT_TRUE(contents_of(out) == whole);

    scratch.write("data/model.csv",
                  file_at(example("egfr/model.csv")).bytes + "New,,New,,,2,0,0,0\n");
    EXPECT_THAT(run_tutti(merge).err, HasSubstr("computed from other inputs or options"));
}

}  // namespace
}  // namespace tutti::testing
