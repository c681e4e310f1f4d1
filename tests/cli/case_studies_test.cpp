#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

struct Case {
    std::string study;
    std::string events;
    double baseline_error;
    double search_error;  ///< at most
};

class CaseStudy : public ::testing::TestWithParam<Case> {};

TEST_P(CaseStudy, TheWrittenModelHasTheReportedError) {
    REQUIRE_REFERENCE_DATA();
    const auto& [study, events, baseline_error, search_error] = GetParam();
    const Scratch scratch;
    for (const std::string method : {"search", "accordion", "clarinet", "layered"}) {
        SCOPED_TRACE(method);
        const auto answer = run_tutti(extend_case(study, events, scratch / method) +
                                      Arguments{"--method", method, "--json"})
                                .json();
        const double error = answer["best"]["average_error"];
        EXPECT_NEAR(answer["baseline"]["average_error"], baseline_error, 0.001);
        EXPECT_TRUE(method != "search" || error <= search_error) << error;
        EXPECT_TRUE(method == "clarinet" || error <= answer["baseline"]["average_error"]);
        if (study == "tlgl") {
            EXPECT_NEAR(answer["floor"], search_error, 0.001);
        }

        const auto check =
            run_tutti({"check", "--model", answer["best"]["model"], "--properties",
                       reference("extension") / study / "properties.tsv", "--seed", "99", "--json"})
                .json();
        EXPECT_NEAR(check["average_error"], error, 0.003);
    }
}

INSTANTIATE_TEST_SUITE_P(Published, CaseStudy,
                         ::testing::Values(Case{"tcell", "events", 0.074, 0.030},
                                           Case{"tlgl", "events_1", 0.368, 0.158},
                                           Case{"tlgl", "events_2", 0.368, 0.158},
                                           Case{"tlgl", "events_3", 0.368, 0.106},
                                           Case{"pcc", "events", 0.281, 0.225}),
                         [](const auto& one) { return one.param.study + "_" + one.param.events; });

}  // namespace
}  // namespace tutti::testing
