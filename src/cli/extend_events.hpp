#pragma once

#include "cli/extend_options.hpp"
#include "tutti/knowledge/event.hpp"

namespace tutti {

/// The rows of event lists, and the signed edges of statements in any other format.
EventList load_events(const ExtendArguments& arguments, Inputs& inputs);

}  // namespace tutti
