#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include "support/files.hpp"

namespace tutti::testing {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments first, const Arguments& second);

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
    double seconds = 0;
    double peak_megabytes = 0;

    /// Throws, with the program's complaint, unless it succeeded.
    nlohmann::json json() const;
};

/// A command, found on the PATH and started without a shell.
class Running {
public:
    explicit Running(Arguments command);

    void send(int signal) const;
    bool is_alive() const;
    std::vector<int> children() const;
    Finished wait() const;

private:
    Scratch scratch_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int id_ = 0;  ///< 0 if it could not be started
};

Finished run_command(const Arguments& command);

std::string program_path();
Finished run_tutti(const Arguments& arguments);

/// The start of a command that sees only its own loopback, where the system allows that.
Arguments without_network();

/// The start of a command that runs on this many ranks of this machine.
Arguments on_ranks(int ranks, const std::string& bind_to = "none");

/// The arguments that extend the bundled example, or one of the published case studies.
Arguments extend_example(const fs::path& output);
Arguments extend_case(const std::string& study, const std::string& events, const fs::path& output);

}  // namespace tutti::testing
