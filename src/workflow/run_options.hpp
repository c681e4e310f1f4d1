#pragma once

#include <cstddef>
#include <vector>

#include "features/common/feature.hpp"
#include "tutti/run.hpp"

namespace tutti {

struct RunArguments : RunOptions {
    std::size_t part_number = 1;
    std::size_t parts = 1;
    std::vector<GivenOption> overrides{};
    CommonArguments common{};  ///< only for checking the overrides
};

OptionList bind_run(RunArguments& arguments);
RunArguments run_arguments_of(const std::vector<GivenOption>& given);

}  // namespace tutti
