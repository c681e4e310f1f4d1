#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "cli/command_line.hpp"
#include "cli/signals.hpp"
#include "tutti/error.hpp"
#include "tutti/mpi_session.hpp"

namespace tutti {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_input = 2;

/// A line every few seconds, which suits a terminal and a job's log alike.
class ProgressLog : public Progress {
public:
    void begin(std::string_view stage) override {
        stage_ = stage;
        earlier_units_ = round_units_ = 0;
    }

    void begin_round() override { earlier_units_ += std::exchange(round_units_, 0); }

    void advance(std::size_t done, std::size_t total) override {
        round_units_ = total;
        const auto now = std::chrono::steady_clock::now();
        if (now - last_line_ < std::chrono::seconds(3)) return;
        last_line_ = now;
        // A line that cannot be written is no reason to stop.
        std::fputs(fmt::format("[{:.0f} s] {}: {} of {}{}\n",
                               std::chrono::duration<double>(now - start_).count(), stage_,
                               earlier_units_ + done, earlier_units_ + total,
                               earlier_units_ > 0 ? " so far" : "")
                       .c_str(),
                   stderr);
    }

    void warn(std::string_view message) override {
        std::fputs(fmt::format("tutti: {}\n", message).c_str(), stderr);
    }

private:
    std::string stage_ = "running";
    std::size_t earlier_units_ = 0;
    std::size_t round_units_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point last_line_ = start_;
};

/// By default glibc hands large blocks back at once, and then pays to fault their pages in again.
void keep_freed_memory() {
    constexpr int largest_kept = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, largest_kept);
    mallopt(M_TRIM_THRESHOLD, 2 * largest_kept);
}

/// Neither a closed pipe nor a closed descriptor, which the next file would get, may harm the job.
void outlive_standard_error() {
    std::signal(SIGPIPE, SIG_IGN);
    if (fcntl(STDERR_FILENO, F_GETFD) < 0) dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
}

void print(const std::string& text) {
    if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw std::runtime_error("could not write to standard output");
    }
}

int run_program(int argc, char** argv) {
    const auto stop = stop_on_signals();
    const MpiSession mpi;
    ProgressLog progress;
    // All ranks read the same arguments, and rank 0 speaks for them.
    const auto fail = [&](const std::exception& error, int status) {
        if (mpi.is_root()) progress.warn(error.what());
        return mpi.is_root() ? status : 0;
    };
    try {
        std::ostringstream help;
        if (const auto request = parse_command_line(argc, argv, help)) {
            const auto result =
                call({.communicator = mpi.world(), .stop = stop, .progress = &progress},
                     request->command, request->options);
            print(result.json_was_asked_for ? result.json : result.summary);
        } else if (mpi.is_root()) {
            print(help.str());
        }
        return 0;
    } catch (const InputError& error) {
        return fail(error, exit_bad_input);
    } catch (const std::exception& error) {
        return fail(error, exit_failure);
    }
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) {
    tutti::keep_freed_memory();
    tutti::outlive_standard_error();
    return tutti::run_program(argc, argv);
}
