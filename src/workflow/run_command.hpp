#pragma once

#include <string>

#include "workflow/run_options.hpp"
#include "base/parallel/workers.hpp"

namespace tutti {

/// Each returns what goes to standard output.
std::string run(Workers& workers, const Invocation& invocation);
std::string run(Workers& workers, const RunArguments& arguments);

}  // namespace tutti
