#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

TEST(WrittenModel, HasTheErrorThatEachMethodReports) {
    // A starts on in half the runs and keeps its level; B can follow it, and nothing reaches C.
    const Scratch scratch;
    const auto model =
        scratch.write("model.csv", model_header() + "A;;;2;r\nB;Off;;2;0\nC;Off;;2;0\nOff;;;2;0\n");
    const auto events = scratch.write(
        "events.csv",
        "Regulator Name,Regulated Name,Sign,Paper IDs\nA,B,positive,PMC1\nB,X,positive,PMC1\n");
    const auto properties =
        scratch.write("properties.tsv", "formula\tgoal\nF[100](B==1)\t1\nF[100](C==1)\t1\n");
    const Arguments common{"--properties", properties, "--runs", "10000", "--json"};
    for (const std::string method : {"search", "accordion", "clarinet", "layered"}) {
        SCOPED_TRACE(method);
        const auto answer = run_tutti(Arguments{"extend", "--model", model, "--events", events,
                                                "--method", method, "-o", scratch / method} +
                                      common)
                                .json();
        const auto check =
            run_tutti(Arguments{"check", "--model", answer["best"]["model"], "--seed", "99"} +
                      common)
                .json();
        EXPECT_EQ(answer["baseline"]["average_error"], 1);
        // Three standard errors.
        EXPECT_NEAR(answer["best"]["average_error"], 0.75, 0.0075);
        EXPECT_NEAR(check["average_error"], 0.75, 0.0075);
    }
}

}  // namespace
}  // namespace tutti::testing
