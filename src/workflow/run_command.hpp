#pragma once

#include <vector>

#include "tutti/result.hpp"
#include "workflow/run_options.hpp"

namespace tutti {

/// `tutti run`, with its options as texts.
Result run_configuration(const Context& context, const std::vector<GivenOption>& given);

}  // namespace tutti
