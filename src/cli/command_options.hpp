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
const CommandKind& command_named(std::string_view name);
Invocation invocation_of(const CommandKind& kind, const std::vector<GivenOption>& given);

/// The arguments of `tutti run`, which takes another command from a file.
struct RunArguments {
    std::string configuration;
    bool dry_run = false;
    std::size_t part = 1;
    std::size_t parts = 1;
    std::optional<std::size_t> merge;  ///< how many parts there were
    std::vector<GivenOption> overrides;
    CommonArguments common;  ///< only for checking the overrides
};

OptionList bind_run(RunArguments& arguments);
RunArguments run_arguments_of(const std::vector<GivenOption>& given);

}  // namespace tutti
