#include <unistd.h>

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

Finished probe(int ranks, const std::string& behaviour) {
    return run_command(on_ranks(ranks) + Arguments{RANK_PROBE, behaviour});
}

TEST(Ranks, TakeUnitsAsTheyFallIdle) {
    // Rank 0 is made slow, so an even split would give the others two thirds.
    EXPECT_GT(std::stoi(probe(3, "spread").out), 160);
}

TEST(Ranks, AFailureAnywhereEndsAllWithOneMessage) {
    for (const auto& [behaviour, message] :
         {std::pair{"root-fails", "the probe failed"}, {"other-fails", ": the probe failed"}}) {
        const auto run = probe(3, behaviour);
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.err, HasSubstr(message));
        EXPECT_EQ(run.err.find("probe failed"), run.err.rfind("probe failed"));
    }
}

TEST(Ranks, PassMessagesOverTwoGibibytes) {
    if (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) < 15L << 30U) {
        GTEST_SKIP() << "needs 16 GB of memory";
    }
    EXPECT_EQ(probe(2, "huge").out, "1 2147484653\n");
}

TEST(Ranks, NoticeBeingBoundToOneCore) {
    if (sysconf(_SC_NPROCESSORS_ONLN) < 2) GTEST_SKIP() << "needs two cores";
    const Arguments check{program_path(), "check", "--model", example("egfr/model.csv"),
                          "--formula",    "true"};
    EXPECT_THAT(run_command(on_ranks(1, "hwthread") + check).err, HasSubstr("--bind-to none"));
    EXPECT_EQ(run_command(on_ranks(1) + check).err, "");
}

TEST(Ranks, WorkAcrossHostsOverTcp) {
    if (without_network().empty()) GTEST_SKIP() << "network namespaces cannot be made here";
    const Scratch scratch;
    const auto alone = run_tutti(extend_example(scratch / "alone"));
    const auto spread =
        run_command(Arguments{source_file("tests/base/parallel/on_hosts.sh"), program_path()} +
                    extend_example(scratch / "spread"));
    ASSERT_EQ(spread.status, 0) << spread.err;
    EXPECT_TRUE(contents_of(scratch / "spread") == contents_of(scratch / "alone"));
}

}  // namespace
}  // namespace tutti::testing
