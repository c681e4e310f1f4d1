#pragma once

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {

/// Every byte of every file must be the same, with and without MPI.
inline void expect_same_on_any_layout(const Arguments& command, const fs::path& output) {
    const auto alone = run_tutti(command + Arguments{"--threads", "1"});
    ASSERT_EQ(alone.status, 0) << alone.err;
    const auto expected = contents_of(output);
    for (const auto& [ranks, threads] :
         {std::pair{0, "2"}, {1, "1"}, {2, "1"}, {2, "2"}, {3, "1"}, {3, "2"}}) {
        SCOPED_TRACE(std::to_string(ranks) + " ranks, threads: " + threads);
        fs::remove_all(output);
        const auto launcher = ranks == 0 ? Arguments{} : on_ranks(ranks);
        const auto spread = run_command(launcher + Arguments{program_path()} + command +
                                        Arguments{"--threads", threads});
        ASSERT_EQ(spread.status, 0) << spread.err;
        EXPECT_EQ(spread.out, alone.out);
        EXPECT_TRUE(contents_of(output) == expected);
    }
}

}  // namespace tutti::testing
