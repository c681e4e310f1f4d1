#include <map>
#include <regex>
#include <set>

#include "support/expect.hpp"

namespace tutti::testing {
namespace {

/// "engine", or "features/check".
std::string layer_of(const fs::path& path) {
    const auto first = path.begin()->string();
    return first == "features" ? first + '/' + std::next(path.begin())->string() : first;
}

/// Every layer may include its own headers and the public ones, which are the layer "tutti".
bool may_include(const std::string& user, const std::string& used) {
    static const std::map<std::string, std::set<std::string>> allowed{
        {"tutti", {}},
        {"base", {}},
        {"model", {"base"}},
        {"bltl", {"base", "model"}},
        {"knowledge", {"base", "model"}},
        {"engine", {"base", "model", "bltl"}},
        {"output", {"base"}},
        {"cli", {}},
        {"trainer", {"base", "knowledge", "features/read"}},
    };
    if (used == user || used == "tutti") return true;
    if (user == "workflow") return used != "cli" && used != "trainer";
    if (!user.starts_with("features/")) return allowed.at(user).contains(used);
    // Curated statements are linked to their refinements just as assembly links them.
    if (user == "features/belief" && used == "features/assemble") return true;
    return std::set<std::string>{"base",   "model",  "bltl",           "knowledge",
                                 "engine", "output", "features/common"}
        .contains(used);
}

TEST(Layers, IncludeOnlyWhatTheyMayUse) {
    const std::regex include(R"re(#include "([^"]+)")re");
    int includes = 0;
    for (const auto* top : {"src", "include"}) {
        for (const auto& file : read_files(source_file(top))) {
            const auto path = fs::path(file.name).lexically_relative(source_file(top));
            if (path.extension() != ".cpp" && path.extension() != ".hpp") continue;
            const auto head = file.bytes.substr(0, file.bytes.find("\nnamespace "));
            for (std::sregex_iterator line(head.begin(), head.end(), include), end; line != end;
                 ++line, ++includes) {
                EXPECT_TRUE(may_include(layer_of(path), layer_of(line->str(1))))
                    << path << ": " << line->str();
            }
            EXPECT_TRUE(head.find("<mpi.h>") == std::string::npos ||
                        path.parent_path() == "base/parallel")
                << path;
        }
    }
    EXPECT_GT(includes, 1000);
}

}  // namespace
}  // namespace tutti::testing
