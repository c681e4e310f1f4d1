#pragma once

#include <vector>

#include "bltl/formula.hpp"
#include "engine/protocol.hpp"
#include "model/extension.hpp"

// The definitions, followed step by step and row by row, for the tuned code to be held against.
namespace tutti::testing {

using States = std::vector<std::vector<Level>>;

/// Under `ra`, for models without memory.
States simulate_plainly(const ExtendedModel& member, const Protocol& protocol, std::uint64_t run,
                        Row steps);

bool holds_plainly(const Formula& formula, const States& states);

}  // namespace tutti::testing
