#pragma once

#include <stop_token>

namespace tutti {

/// A token that SIGTERM, SIGUSR1 and SIGINT stop. A second SIGINT ends the process at once.
std::stop_token stop_on_signals();

}  // namespace tutti
