#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "tutti/commands.hpp"

namespace tutti {

struct Request {
    std::string command;
    std::vector<GivenOption> options;
};

/// Absent if only the help or the version was asked for, which is then written to `help`.
std::optional<Request> parse_command_line(int argc, const char* const* argv, std::ostream& help);

}  // namespace tutti
