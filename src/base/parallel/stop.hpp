#pragma once

#include <stop_token>

#include "tutti/error.hpp"

namespace tutti {

/// Ties this thread to one command's stop requests for as long as it lives, so that a long loop
/// anywhere can ask for them. Each thread that works for the command needs one.
class StopScope {
public:
    explicit StopScope(std::stop_source source);
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;
    ~StopScope();

private:
    std::stop_source outer_;
};

/// That of the innermost scope on this thread. Outside any, it never stops.
std::stop_source current_stop_source();

/// The command's units that are under way are finished, and no more are begun.
void request_stop();
bool stop_requested();

}  // namespace tutti
