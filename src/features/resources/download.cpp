#include "features/resources/download.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "base/core/durable_file.hpp"
#include "base/parallel/stop.hpp"

namespace tutti {
namespace {

/// The program, not the library, which would slow the start of every command. No shell is involved.
bool run_curl(std::vector<std::string> arguments) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (auto& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    pid_t child = 0;
    if (const int error =
            posix_spawnp(&child, "curl", nullptr, nullptr, pointers.data(), environ)) {
        throw std::system_error(error, std::generic_category(),
                                "downloading needs the program curl");
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return status == 0;
}

}  // namespace

void download(const std::string& url, const std::filesystem::path& path) {
    if (stop_requested()) throw Stopped();
    std::filesystem::create_directories(path.parent_path());
    const auto unfinished =
        std::filesystem::absolute(path.parent_path()) / (".unfinished-" + unique_name());
    // A transfer that stalls for two minutes has failed.
    if (run_curl({"curl", "--silent", "--show-error", "--fail", "--globoff", "--location",
                  "--proto", url.starts_with("https:") ? "=https" : "=http,https",
                  "--connect-timeout", "30", "--speed-limit", "1", "--speed-time", "120",
                  "--output", unfinished, "--url", url})) {
        return std::filesystem::rename(unfinished, path);
    }
    std::filesystem::remove(unfinished);
    throw std::runtime_error(fmt::format(
        "could not download {}; run the same command again to fetch only what is missing", url));
}

}  // namespace tutti
