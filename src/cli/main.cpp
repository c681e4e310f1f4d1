#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "cli/command_line.hpp"
#include "workflow/run_command.hpp"
#include "workflow/scan.hpp"
#include "tutti/error.hpp"
#include "base/parallel/stop.hpp"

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

std::vector<JobKind> job_kinds() {
    std::vector jobs{scan_job_kind()};
    for (const auto& command : command_kinds()) append(jobs, command.jobs);
    return jobs;
}

void fulfil(Workers& workers, const Request& request) {
    const auto answer = std::visit([&](const auto& what) { return run(workers, what); }, request);
    if (std::fputs(answer.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw std::runtime_error("could not write to standard output");
    }
}

int complain(const std::exception& error, int status) {
    std::fprintf(stderr, "tutti: %s\n", error.what());
    return status;
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) {
    tutti::keep_freed_memory();
    tutti::outlive_standard_error();
    tutti::stop_on_signals();
    tutti::ProgressLog progress;
    tutti::Workers workers;
    try {
        workers.report_to(progress);
        if (!workers.is_root()) {
            workers.serve(tutti::job_kinds());
        } else if (const auto request = tutti::parse_command_line(argc, argv)) {
            tutti::fulfil(workers, *request);
        }
        return 0;
    } catch (const tutti::InputError& error) {
        return tutti::complain(error, tutti::exit_bad_input);
    } catch (const std::exception& error) {
        return tutti::complain(error, tutti::exit_failure);
    }
}
