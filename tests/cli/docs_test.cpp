#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

TEST(Docs, TheirCommandsRun) {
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
    EXPECT_GE(blocks, 7);
}

}  // namespace
}  // namespace tutti::testing
