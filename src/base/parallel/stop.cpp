#include "base/parallel/stop.hpp"

#include <atomic>
#include <csignal>

namespace tutti {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> requested = false;
static_assert(decltype(requested)::is_always_lock_free);

}  // namespace

void stop_on_signals() {
    for (const int signal : {SIGTERM, SIGUSR1, SIGINT}) {
        struct sigaction action {};
        action.sa_handler = [](int /*signal*/) { request_stop(); };
        action.sa_flags = static_cast<int>(SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0));
        sigaction(signal, &action, nullptr);
    }
}

void request_stop() {
    requested = true;
}

bool stop_requested() {
    return requested;
}

}  // namespace tutti
