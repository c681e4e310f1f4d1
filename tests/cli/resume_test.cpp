#include <csignal>
#include <fstream>
#include <thread>

#include "support/expect.hpp"
#include "support/generator.hpp"
#include "support/program.hpp"
#include "support/puzzle.hpp"

namespace tutti::testing {
namespace {

using namespace std::chrono_literals;

std::vector<fs::path> checkpoint_files(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code changing;
    for (fs::recursive_directory_iterator entry(folder, changing), end; !changing && entry != end;
         entry.increment(changing)) {
        if (entry->path().extension() == ".units") files.push_back(*entry);
    }
    return files;
}

/// A search of about a second, with probabilities that any other run would change.
class Resume : public ::testing::Test {
protected:
    Arguments command(const fs::path& output,
                      const Arguments& more = {"--checkpoint-every", "0.02"}) const {
        return Arguments{program_path(), "extend",       "--model",   model_,        "--events",
                         events_,        "--properties", properties_, "--max-edges", "2",
                         "--runs",       "3000",         "-o",        output} +
               more;
    }

    /// Starts a run, and ends it once it has saved some work.
    Finished interrupt(const fs::path& output, int signal) const {
        Running run(command(output));
        while (checkpoint_files(output).size() < 3 && run.is_alive()) {
            std::this_thread::sleep_for(2ms);
        }
        run.send(signal);
        return run.wait();
    }

    /// Returns what the finishing run said on standard error.
    std::string expect_to_finish_as_uninterrupted(const fs::path& output,
                                                  const Arguments& launcher = {},
                                                  const char* threads = "2") {
        if (expected_.empty()) {
            EXPECT_EQ(run_command(command(scratch / "uninterrupted", {})).status, 0);
            expected_ = contents_of(scratch / "uninterrupted");
        }
        const auto run = run_command(launcher + command(output, {"--threads", threads}));
        EXPECT_EQ(run.status, 0) << run.err;
        EXPECT_TRUE(contents_of(output) == expected_);
        return run.err;
    }

    const Scratch scratch;
    const fs::path out = scratch / "out";

private:
    Puzzle puzzle_ = make_large_puzzle(30, 300, 4);
    fs::path model_ = scratch.write("model.csv", puzzle_.model);
    fs::path events_ = scratch.write("events.csv", puzzle_.events);
    fs::path properties_ =
        scratch.write("p.csv",
                      "formula;scenario;goal\nG[900,1000](v1==1);0;0.5\nF[60](v2==1);1;0.3\n"
                      "G[50,60](v3==0);2;0.6\nG[900,1000](v4==1);1;0.4\nF[40,50](v5==1);0;0.5\n");
    std::map<std::string, std::string> expected_;
};

TEST_F(Resume, AfterSigkillAtAnyMomentOnAnyLayout) {
    const double whole = run_command(command(scratch / "timed")).seconds;
    Generator generate(20);
    int resumed = 0;
    for (int trial = 0; trial < 20; ++trial) {
        SCOPED_TRACE(trial);
        fs::remove_all(out);
        const bool on_three = trial % 4 == 0;
        Running run((on_three ? on_ranks(3) : Arguments{}) + command(out) +
                    Arguments{"--threads", trial % 2 == 0 ? "1" : "2"});
        while (!fs::exists(out) && run.is_alive()) std::this_thread::sleep_for(1ms);
        std::this_thread::sleep_for(
            std::chrono::duration<double>(whole * generate.below(1000) / 1000));
        const auto ranks = run.children();
        if (ranks.size() == 3) kill(ranks[trial / 4 % 3], SIGKILL);
        if (!on_three) run.send(SIGKILL);
        run.wait();

        const auto said = expect_to_finish_as_uninterrupted(
            out, trial % 3 == 1 ? on_ranks(2) : Arguments{}, trial % 2 == 0 ? "2" : "1");
        resumed += said.find("resuming") != std::string::npos ? 1 : 0;
        EXPECT_THAT(checkpoint_files(out), IsEmpty());
    }
    EXPECT_GE(resumed, 8);
}

TEST_F(Resume, ASignalSavesTheWorkAndStops) {
    for (const int signal : {SIGTERM, SIGUSR1, SIGINT}) {
        fs::remove_all(out);
        // No periodic checkpoint is due in so short a run.
        Running run({program_path(), "check", "--model", example("egfr/model.csv"), "--formula",
                     "G[300](RAF==0)", "--scenario", "1", "--runs", "1e9", "-o", out});
        while (!fs::exists(out) && run.is_alive()) std::this_thread::sleep_for(1ms);
        std::this_thread::sleep_for(1s);
        run.send(signal);
        const auto stopped = run.wait();
        EXPECT_EQ(stopped.status, 1);
        EXPECT_THAT(stopped.err, HasSubstr("run the same command again"));
        EXPECT_FALSE(checkpoint_files(out).empty());
        EXPECT_FALSE(fs::exists(out / "results.h5"));
    }
}

TEST_F(Resume, SaysSoWhenACheckpointIsDamagedOrIsForOtherOptions) {
    interrupt(out, SIGTERM);
    const auto files = checkpoint_files(out);
    ASSERT_GE(files.size(), 3);
    const auto other = run_command(command(out, {"--seed", "5", "--method", "layered"}));
    EXPECT_THAT(other.err,
                AllOf(HasSubstr("other inputs or options"), ::testing::Not(HasSubstr("resuming"))));

    fs::resize_file(files[0], fs::file_size(files[0]) / 2);
    std::fstream(files[1]).seekp(-9, std::ios::end) << "damage";
    EXPECT_THAT(expect_to_finish_as_uninterrupted(out),
                AllOf(HasSubstr(files[0].string() + " is damaged"),
                      HasSubstr(files[1].string() + " is damaged"), HasSubstr("resuming")));
}

TEST_F(Resume, NamesAnotherBuildsCheckpointAndLeavesItAlone) {
    interrupt(out, SIGTERM);
    const auto own = checkpoint_files(out).front().parent_path();
    const auto name = own.filename().string();
    const auto other = out / (".checkpoint-" + name.substr(name.rfind('-') + 1));
    fs::rename(own, other);
    const auto before = contents_of(other);
    EXPECT_THAT(expect_to_finish_as_uninterrupted(out),
                AllOf(HasSubstr(other.string() + " was made by another build"),
                      ::testing::Not(HasSubstr("resuming"))));
    EXPECT_TRUE(contents_of(other) == before);
}

TEST_F(Resume, AFullDiskKeepsTheLastGoodCheckpoint) {
    interrupt(out, SIGTERM);
    const auto before = checkpoint_files(out);
    const auto full = run_command(
        Arguments{"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$@")", "sh"} + command(out));
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr("could not write"));
    EXPECT_THAT(checkpoint_files(out), ::testing::IsSupersetOf(before));
    EXPECT_THAT(expect_to_finish_as_uninterrupted(out),
                AllOf(HasSubstr("resuming"), ::testing::Not(HasSubstr("damaged"))));
}

TEST_F(Resume, WhenOnlyTheWritingWasLeft) {
    Running run(command(out));
    while (checkpoint_files(out).empty() && run.is_alive()) std::this_thread::sleep_for(2ms);
    fs::create_directories(out / "results.h5");
    EXPECT_THAT(run.wait().err, HasSubstr("is a folder"));
    fs::remove(out / "results.h5");
    EXPECT_THAT(expect_to_finish_as_uninterrupted(out), HasSubstr("resuming"));
}

TEST(OneFolder, HoldsOneJobsResultsWhenTwoWriteAtOnce) {
    const Scratch scratch;
    const auto command = [&](const char* seed, const char* folder) {
        return Arguments{program_path(), "simulate", "--model", example("egfr/model.csv"),
                         "--scenario",   "1",        "--steps", "60",
                         "--seed",       seed,       "-o",      scratch / folder};
    };
    run_command(command("1", "first"));
    run_command(command("2", "second"));
    for (int trial = 0; trial < 20; ++trial) {
        Running one(command("1", "both"));
        Running other(command("2", "both"));
        ASSERT_EQ(one.wait().status + other.wait().status, 0);
        const auto both = contents_of(scratch / "both");
        ASSERT_TRUE(both == contents_of(scratch / "first") ||
                    both == contents_of(scratch / "second"));
    }

    // A job waits its turn, and does not touch the results until then.
    fs::create_directories(scratch / "busy/.publishing");
    Running waiting(command("1", "busy"));
    std::this_thread::sleep_for(500ms);
    EXPECT_FALSE(fs::exists(scratch / "busy/results.h5"));
    fs::remove(scratch / "busy/.publishing");
    EXPECT_EQ(waiting.wait().status, 0);
}

}  // namespace
}  // namespace tutti::testing
