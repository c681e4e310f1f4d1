#include <nlohmann/json.hpp>
#include <thread>

#include "support/expect.hpp"
#include "support/program.hpp"
#include "tutti/tutti.hpp"

namespace tutti::testing {
namespace {

const ModelOptions egfr{example("egfr/model.csv")};

TEST(Library, WritesWhatTheCommandLineWrites) {
    const Scratch scratch;
    const auto printed =
        run_tutti({"extend", "--model", egfr.path, "--events", example("egfr/events.csv"),
                   "--properties", example("egfr/properties.tsv"), "--method", "accordion",
                   "--inflation", "2.5", "--runs", "200", "--seed", "7", "-o", scratch / "a",
                   "--json"})
            .json();
    const auto result = extend({},
                               {.model = egfr,
                                .events = {example("egfr/events.csv")},
                                .properties = example("egfr/properties.tsv"),
                                .method = Method::accordion,
                                .inflation = 2.5,
                                .sampling = {200}},
                               {.output = scratch / "b", .seed = 7});
    EXPECT_TRUE(contents_of(scratch / "a") == contents_of(scratch / "b"));
    EXPECT_EQ(result.table("added_edges").values<std::string>("target").size(),
              printed["best"]["added"].size());
    EXPECT_EQ(result.report(), file_at(scratch / "a/report.html").bytes);
}

TEST(Library, ChecksTypedOptionsAndFilesInMemory) {
    EXPECT_THAT(
        refusal_of([] {
            screen({}, {.model = egfr, .properties = example("egfr/properties.tsv"), .order = 3});
        }),
        HasSubstr("--order"));
    EXPECT_THAT(refusal_of([] { screen({}, {.model = egfr}); }),
                HasSubstr("'properties' is required"));
    EXPECT_THAT(refusal_of([] {
                    call({}, "check", {{"rnus", {"5"}}});
                }),
                HasSubstr("did you mean 'runs'"));
    EXPECT_THAT(refusal_of([] {
                    check({.files = {{"m.bnet", "A, B\nB, A &\n"}}},
                          {.model = {"m.bnet"}, .formula = "true"});
                }),
                ::testing::StartsWith("m.bnet, line 2"));
}

TEST(Library, StopsOneCallAndLeavesAnotherAlone) {
    class Stopper : public Progress {
    public:
        std::stop_source stop;
        void advance(std::size_t /*done*/, std::size_t /*total*/) override { stop.request_stop(); }
    } progress;
    CheckOptions options{
        .model = egfr, .formula = "G[300](RAF==0)", .scenario = "1", .sampling = {500'000}};
    Result other;
    std::jthread beside([&other, options] { other = check({}, options); });
    options.sampling.runs = 1'000'000'000;
    EXPECT_THROW(check({.stop = progress.stop.get_token(), .progress = &progress}, options),
                 Stopped);
    beside.join();
    EXPECT_THAT(other.table("probabilities").values<std::int64_t>("runs"), ElementsAre(500'000));
}

}  // namespace
}  // namespace tutti::testing
