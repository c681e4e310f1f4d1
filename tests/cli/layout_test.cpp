#include "support/layouts.hpp"

namespace tutti::testing {
namespace {

TEST(Layout, NeverChangesAResult) {
    const Scratch scratch;
    const auto out = scratch / "out";
    // Short bounds keep the probabilities away from 0 and 1, where any runs would agree.
    const Arguments study{"--model",
                          example("egfr/model.csv"),
                          "-o",
                          out,
                          "--properties",
                          scratch.write("p.csv",
                                        "formula,scenario,goal\nF[90](ERK==1),1,0.6\nP>=0.5 "
                                        "[F[60](RAF==1)],1,\nF[70](BAD==0),2,1\n")};
    const auto extend = Arguments{"extend", "--events", example("egfr/events.csv")} + study;
    expect_same_on_any_layout(extend + Arguments{"--folds", "2"}, out);
    fs::remove_all(out);
    expect_same_on_any_layout(
        extend + Arguments{"--method", "genetic", "--max-trajectories", "2e5"}, out);
    fs::remove_all(out);
    expect_same_on_any_layout(
        extend + Arguments{"--method", "accordion", "--test", "BEST 0.05 0.9 1 1"}, out);
    fs::remove_all(out);
    expect_same_on_any_layout(Arguments{"screen", "--order", "2"} + study, out);
    fs::remove_all(out);
    expect_same_on_any_layout({"simulate", "--model", example("egfr/model.csv"), "--scenario", "2",
                               "--steps", "350", "-o", out},
                              out);
}

TEST(Layout, NeverChangesAPublishedCase) {
    REQUIRE_REFERENCE_DATA();
    const Scratch scratch;
    expect_same_on_any_layout(extend_case("tcell", "events", scratch / "out"), scratch / "out");
}

TEST(Layout, BadInputEndsEveryRankWithOneMessage) {
    const auto run = run_command(on_ranks(3) + Arguments{program_path(), "check", "--model",
                                                         "absent.csv", "--formula", "true"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("absent.csv: cannot be read"));
    EXPECT_EQ(run.err.find("absent.csv"), run.err.rfind("absent.csv"));
}

}  // namespace
}  // namespace tutti::testing
