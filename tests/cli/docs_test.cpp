#include <nlohmann/json.hpp>
#include <set>

#include "support/browser.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

/// Returns the kinds of page that it met.
std::set<std::string> expect_sound_reports(const fs::path& folder) {
    Browser browser;
    std::set<std::string> titles;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().filename() != "results.h5") continue;
        const auto results = entry.path().parent_path();
        SCOPED_TRACE(results);
        const Scratch alone;
        fs::copy(entry, alone / "results.h5");
        run_tutti({"report", alone / "", "--json"}).json();
        for (const auto& [name, bytes] : contents_of(alone / "")) {
            EXPECT_TRUE(bytes == file_at(results / name).bytes) << name;
        }

        browser.open(results / "report.html");
        EXPECT_THAT(browser.complaints(), IsEmpty());
        EXPECT_THAT(browser.requests(), IsEmpty());
        EXPECT_THAT(std::string(browser.evaluate("document.getElementById('answer').textContent")),
                    ::testing::EndsWith("."));
        EXPECT_EQ(browser.evaluate("document.documentElement.scrollWidth > innerWidth"), false);
        titles.insert(browser.evaluate("document.querySelector('h1').textContent"));
    }
    return titles;
}

TEST(Docs, TheirCommandsRunAndEachReportOpensCleanlyAndCanBeRebuilt) {
    const Scratch scratch;
    fs::create_directory_symlink(source_file("configs"), scratch / "configs");
    const std::string opening = "```sh\n";
    int blocks = 0;
    for (const auto& page : read_files(source_file("docs"))) {
        for (auto at = page.bytes.find(opening + "tutti "); at != std::string::npos;
             at = page.bytes.find(opening + "tutti ", at)) {
            at += opening.size();
            const auto commands = page.bytes.substr(at, page.bytes.find("```", at) - at);
            const auto run = run_command({"sh", "-ec", R"(cd "$0"; PATH=$1:$PATH; )" + commands,
                                          scratch / "", fs::path(program_path()).parent_path()});
            EXPECT_EQ(run.status, 0) << page.name << ": " << commands << run.err;
            ++blocks;
        }
    }
    EXPECT_GE(blocks, 20);
    EXPECT_EQ(expect_sound_reports(scratch / "").size(), 15);
}

}  // namespace
}  // namespace tutti::testing
