#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

/// What version 0.1.0 stored, and the examples of its manual with the files that they read.
class Release : public ::testing::Test {
protected:
    Release() {
        for (const auto* archive : {"release-0.1.0.tar.xz", "manual-0.1.0.tar.xz"}) {
            run_command({"tar", "-xf", source_file("tests/data") / archive, "-C", scratch / ""});
        }
    }

    Finished shell(const std::string& commands) const {
        return run_command({"sh", "-ec", R"(cd "$0"; PATH=$1:$PATH; )" + commands, scratch / "",
                            fs::path(program_path()).parent_path()});
    }

    const Scratch scratch;
};

TEST_F(Release, ItsResultsGiveAReport) {
    int reports = 0;
    for (const auto& folder : fs::directory_iterator(scratch / "results")) {
        run_tutti({"report", folder.path(), "--json"}).json();
        EXPECT_THAT(file_at(folder.path() / "report.html").bytes,
                    HasSubstr(std::string(trim(file_at(folder.path() / "answer.txt").bytes))));
        ++reports;
    }
    EXPECT_EQ(reports, 16);
}

TEST_F(Release, ItsStoredFilesGiveTheSameAnswers) {
    const auto uses = records(scratch / "uses.tsv");
    ASSERT_EQ(uses.size(), 6);
    for (auto use : uses) {
        std::erase(use["arguments"], '@');
        const auto answer =
            shell("rm -rf out; tutti " + use["arguments"] + " -o out --json").json();
        EXPECT_NEAR(answer[use["key"]], std::stod(use["value"]), std::stod(use["within"]))
            << use["arguments"];
    }
}

TEST_F(Release, TheExamplesOfItsManualRunAndCanBeRepeated) {
    const auto run = shell(". ./examples.sh");
    EXPECT_EQ(run.status, 0) << run.err;
    // Rewrite this list when a result is meant to change. Fitted and correlated figures are not in
    // it, since their last digits follow the processor.
    const auto golden =
        shell("sha256sum --quiet --check " + source_file("tests/data/examples.sha256").string());
    EXPECT_EQ(golden.status, 0) << golden.out;
    // Without the records, the folders are as that version left them.
    const auto again =
        shell("find . -name .tutti-files -o -name .finished | xargs rm; . ./examples.sh");
    EXPECT_EQ(again.status, 0) << again.err;
}

TEST_F(Release, ItsFoldersCountAsOurOwnButNotWhatOthersPutThere) {
    scratch.write("results/check/probabilities.tsv", "of the earlier run");
    scratch.write("results/check/properties.svg", "not named in any report");
    const std::string check =
        "tutti check --model configs/egfr/model.csv --formula 'F[9](RAF==1)' -o ";
    EXPECT_THAT(shell(check + "results/check").err, HasSubstr("properties.svg: was not written"));
    EXPECT_EQ(shell("rm results/check/properties.svg; " + check + "results/check").status, 0);
    EXPECT_TRUE(fs::exists(scratch / "results/check/answer.txt"));
    // `report -o` left a folder without results.h5.
    const std::string report = " -o page; rm page/.tutti-files; ";
    EXPECT_EQ(
        shell("tutti report results/mine" + report + "tutti report results/screen" + report).status,
        0);
    EXPECT_THAT(shell(check + "results/mine").err, HasSubstr("is a result of 'mine'"));
}

}  // namespace
}  // namespace tutti::testing
