#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "features/common/inputs.hpp"
#include "features/common/option_list.hpp"
#include "features/common/plan.hpp"
#include "tutti/error.hpp"

namespace tutti {

/// One call of a command, with all its arguments.
struct Invocation {
    CommonArguments common;
    std::function<Plan(Inputs, const CommonArguments&)> prepare;

    /// Makes the arguments that the options fill in and that `prepare_from` will get.
    template <class Arguments>
    Arguments& hold(Plan (*prepare_from)(Inputs, const CommonArguments&, const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        prepare = [=](Inputs inputs, const CommonArguments& given) {
            return prepare_from(std::move(inputs), given, *arguments);
        };
        return *arguments;
    }

    Plan plan(InputCache& cache) const;
};

struct CommandKind {
    std::string_view name;
    std::string_view purpose;
    std::string_view example;
    /// Makes `invocation` one of this kind, and returns options that fill it in.
    OptionList (*bind)(Invocation& invocation);
    /// What the other ranks must be able to serve for it.
    std::vector<JobKind> jobs{};
};

/// The options of every command. Returns the one for the output folder.
Option& add_common(OptionList& list, CommonArguments& common);

std::span<const CommandKind> command_kinds();
const CommandKind& command_named(std::string_view name);
[[noreturn]] void refuse_command(std::string_view name, const std::vector<std::string>& commands);
Invocation invocation_of(const CommandKind& kind, const std::vector<GivenOption>& given);

}  // namespace tutti
