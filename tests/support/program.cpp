#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "base/core/collections.hpp"

namespace tutti::testing {

Arguments operator+(Arguments first, const Arguments& second) {
    append(first, second);
    return first;
}

nlohmann::json Finished::json() const {
    if (status != 0) throw std::runtime_error("the program failed: " + err);
    return nlohmann::json::parse(out);
}

Running::Running(Arguments command) {
    const auto out = scratch_.write("out", "");
    const auto err = scratch_.write("err", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);

    std::vector<char*> argv;
    for (auto& word : command) argv.push_back(word.data());
    argv.push_back(nullptr);
    if (posix_spawnp(&id_, argv.front(), &actions, nullptr, argv.data(), environ) != 0) id_ = 0;
    posix_spawn_file_actions_destroy(&actions);
}

void Running::send(int signal) const {
    if (id_ != 0) kill(id_, signal);
}

bool Running::is_alive() const {
    siginfo_t ended{};
    return waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

std::vector<int> Running::children() const {
    std::istringstream listed(run_command({"pgrep", "-P", std::to_string(id_)}).out);
    return {std::istream_iterator<int>(listed), {}};
}

Finished Running::wait() const {
    if (id_ == 0) return {127, "", "the program is not installed"};
    int status = 0;
    rusage usage{};
    wait4(id_, &status, 0, &usage);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            file_at(scratch_ / "out").bytes, file_at(scratch_ / "err").bytes,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(),
            static_cast<double>(usage.ru_maxrss) / 1024};
}

Finished run_command(const Arguments& command) {
    return Running(command).wait();
}

std::string program_path() {
    return PROGRAM;
}

Finished run_tutti(const Arguments& arguments) {
    return run_command(Arguments{program_path()} + arguments);
}

Arguments without_network() {
    const Arguments isolated{
        "unshare", "--map-root-user", "--net", "sh", "-c", R"(ip link set lo up && exec "$@")",
        "sh"};
    return run_command(isolated + Arguments{"true"}).status == 0 ? isolated : Arguments{};
}

Arguments on_ranks(int ranks, const std::string& bind_to) {
    return without_network() + Arguments{"env",
                                         "OMPI_ALLOW_RUN_AS_ROOT=1",
                                         "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                                         "OMPI_MCA_btl=self,vader",
                                         "OMPI_MCA_pml=ob1",
                                         "OMPI_MCA_oob_tcp_if_include=lo",
                                         MPIEXEC,
                                         "--oversubscribe",
                                         "--bind-to",
                                         bind_to,
                                         "-n",
                                         std::to_string(ranks)};
}

Arguments extend_example(const fs::path& output) {
    return {"extend",
            "--model",
            example("egfr/model.csv"),
            "--events",
            example("egfr/events.csv"),
            "--properties",
            example("egfr/properties.tsv"),
            "-o",
            output};
}

Arguments extend_case(const std::string& study, const std::string& events, const fs::path& output) {
    const auto folder = reference("extension") / study;
    return {"extend",
            "--model",
            folder / "baseline.xlsx",
            "--events",
            folder / (events + ".csv"),
            "--properties",
            folder / "properties.tsv",
            "-o",
            output};
}

}  // namespace tutti::testing
