#pragma once

#include <optional>
#include <variant>

#include "workflow/run_options.hpp"

namespace tutti {

using Request = std::variant<Invocation, RunArguments>;

/// Absent if the user asked only for help or the version, which has then been printed.
std::optional<Request> parse_command_line(int argc, const char* const* argv);

}  // namespace tutti
