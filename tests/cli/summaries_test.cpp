#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/fault.hpp"

namespace tutti::testing {
namespace {

using ::testing::Not;

const std::string extend = "extend --model model.csv --events events.csv -o out --properties ";

TEST(Extend, GivesTheSameAnswerWithRowsThatOnlyWatch) {
    const FaultCase files("watch-only");
    EXPECT_EQ(files.run(extend + "watched.csv --json").json()["best"]["added"],
              files.run(extend + "one.csv --json").json()["best"]["added"]);
}

TEST(Extend, SaysWhatItBroke) {
    const FaultCase files("watch-only");
    files.write("p.csv", "name,element,level,weight\nwanted,X,1,5\nlost,X,0,1\n");
    EXPECT_THAT(files.run(extend + "p.csv --json").json()["best"]["broken"], ElementsAre("lost"));
    EXPECT_THAT(files.run(extend + "p.csv").out,
                AllOf(HasSubstr("The edges break 1 that the baseline met"),
                      HasSubstr("Broken: met before, and no longer:\n  lost")));
}

TEST(Extend, LetsNoIdleEdgeStandInForANewInput) {
    const FaultCase files("watch-only");
    // Y is always off, so all that it does for N is to let it rise.
    files.write("events.csv", "Regulator Name,Regulated Name,Sign\nY,N,negative\nN,X,positive\n");
    files.write("p.csv", "element,level\nX,1\n");
    auto best = files.run(extend + "p.csv --json").json()["best"];
    EXPECT_EQ(best["added"].size(), 1);
    EXPECT_THAT(best["new_inputs"], ElementsAre("N_ext"));
    EXPECT_THAT(files.run(extend + "p.csv --json --no-new-inputs").json()["best"]["added"],
                IsEmpty());
}

TEST(Extend, ShowsALooseMatchBesideTheEdge) {
    const FaultCase files("watch-only");
    files.write("events.csv", "Regulator Name,Regulated Name,Sign\na,X,positive\n");
    files.write("p.csv", "element,level\nX,1\n");
    EXPECT_THAT(files.run(extend + "p.csv").out, HasSubstr("a taken as A, by case or punctuation"));
}

TEST(Extend, DoesNotAdviseSwappingForAFewReversedEdges) {
    const FaultCase files("watch-only");
    std::string model = model_header() + "E0;;;2;1\n";
    std::string events = "Regulator Name,Regulated Name,Sign\n";
    for (int i = 1; i <= 5; ++i) {
        model += fmt::format("E{};E{};;2;0\n", i, i - 1);
        events += fmt::format("E{},E{},positive\n", i, i - 1);
    }
    files.write("model.csv", model);
    const auto looks_reversed = [&] {
        files.write("events.csv", events);
        return files
            .run("extend --method layered --model model.csv --events events.csv -o out --json")
            .json()["events_look_reversed"];
    };
    EXPECT_EQ(looks_reversed(), true);
    for (int i = 0; i < 138; ++i) events += fmt::format("N{},E1,positive\n", i);
    EXPECT_EQ(looks_reversed(), false);
}

TEST(Extend, NamesTheElementThatSlowsItAndCountsThatInTheEstimate) {
    const FaultCase files("rate-cliff");
    const auto plain = files.run("run plain.toml --dry-run --json");
    const auto slow = files.run("run rate.toml --dry-run --json");
    EXPECT_THAT(plain.err, Not(HasSubstr("one at a time")));
    EXPECT_THAT(slow.err, HasSubstr("N15 has an update rate"));
    EXPECT_GT(slow.json()["estimated_core_seconds"],
              5 * double(plain.json()["estimated_core_seconds"]));
}

TEST(Simulate, SaysWhatAStepIsAndThatItsStatesAreASample) {
    const FaultCase files("scheme-name");
    const std::string simulate = "simulate --model model.bnet --steps 1 -o out";
    const auto is_plain = AllOf(HasSubstr("one step updates one element"), HasSubstr("a sample"));
    EXPECT_THAT(files.run(simulate).out, is_plain);
    EXPECT_THAT(files.text_of("out/report.html"), is_plain);
    EXPECT_EQ(files.run(simulate + " --json").json()["scheme"], "ra");
}

TEST(CommandLine, SuggestsACommand) {
    EXPECT_THAT(run_tutti({"simulat", "--model", "m.csv"}).err,
                HasSubstr("did you mean 'simulate'?"));
}

TEST(CommandLine, OutlivesItsStandardError) {
    const FaultCase files("rate-cliff");
    EXPECT_EQ(files.run("run rate.toml --dry-run --json 2>&-").json()["points"], 1);
    EXPECT_EQ(files.run("run rate.toml --dry-run --json 2>/dev/full").json()["points"], 1);
}

TEST(SlurmTasks, WithoutMpiDoOneJobOnce) {
    const FaultCase files("srun-copies");
    const auto task = [&](int number, const std::string& output, const Arguments& more = {}) {
        return run_command(Arguments{"env", "SLURM_JOB_ID=7", "SLURM_STEP_ID=0",
                                     "SLURM_STEP_NUM_TASKS=2",
                                     fmt::format("SLURM_PROCID={}", number)} +
                           more +
                           Arguments{program_path(), "simulate", "--model", files / "model.bnet",
                                     "--json", "-o", files / output});
    };
    const auto first = task(1, "out");
    EXPECT_EQ(first.json()["runs"], 1000);
    EXPECT_THAT(first.err, HasSubstr("2 tasks without MPI"));
    const auto second = task(0, "out");
    EXPECT_EQ(second.status, 0);
    EXPECT_EQ(second.out, "");
    EXPECT_EQ(task(0, "another").json()["runs"], 1000);

    const auto apart = task(0, "out", {"TUTTI_MPI=off", "PMIX_RANK=0"});
    EXPECT_EQ(apart.json()["runs"], 1000);
    EXPECT_THAT(apart.err, Not(HasSubstr("MPI")));
}

}  // namespace
}  // namespace tutti::testing
