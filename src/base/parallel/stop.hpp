#pragma once

#include <stdexcept>
#include <string>

namespace tutti {

/// Work was given up because a stop was requested.
class Stopped : public std::runtime_error {
public:
    explicit Stopped(const std::string& message = "stopped by a signal")
        : std::runtime_error(message) {}
};

/// Makes SIGTERM, SIGUSR1 and SIGINT request a stop. A second SIGINT ends the process at once.
void stop_on_signals();

/// Units under way are finished, and no more are begun, in this whole process.
void request_stop();
bool stop_requested();

}  // namespace tutti
