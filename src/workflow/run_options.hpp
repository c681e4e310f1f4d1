#pragma once

#include "features/common/feature.hpp"

namespace tutti {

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
