#include <semaphore.h>

#include <csignal>
#include <thread>

#include "cli/signals.hpp"

namespace tutti {
namespace {

// A signal handler can reach nothing but a global, and may do little more than post a semaphore.
sem_t signalled;

}  // namespace

std::stop_token stop_on_signals() {
    sem_init(&signalled, 0, 0);
    std::stop_source stop;
    std::thread([stop]() mutable {
        while (sem_wait(&signalled) != 0) {
        }
        stop.request_stop();
    }).detach();
    for (const int signal : {SIGTERM, SIGUSR1, SIGINT}) {
        struct sigaction action {};
        action.sa_handler = [](int /*signal*/) { sem_post(&signalled); };
        action.sa_flags = static_cast<int>(SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0));
        sigaction(signal, &action, nullptr);
    }
    return stop.get_token();
}

}  // namespace tutti
