#pragma once

#include <span>
#include <string_view>

#include "cli/commands.hpp"
#include "cli/option_list.hpp"

namespace tutti {

struct CommandKind {
    std::string_view name;
    std::string_view purpose;
    std::string_view example;
    /// Makes `invocation` one of this kind, and returns options that fill it in.
    OptionList (*bind)(Invocation& invocation);
};

std::span<const CommandKind> command_kinds();

}  // namespace tutti
