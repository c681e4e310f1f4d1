#pragma once

#include <vector>

#include "tutti/bltl/formula.hpp"
#include "tutti/engine/schedule.hpp"
#include "tutti/model/extension.hpp"

// The definitions, followed step by step and row by row, for the tuned code to be held against.
namespace tutti::testing {

using States = std::vector<std::vector<Level>>;

/// Rows 0 to `drawn.size()`.
States replay(const Model& model, std::size_t scenario, const std::vector<ElementId>& drawn);

States simulate_plainly(const ExtendedModel& member, RunKey key, Row steps);

bool holds_plainly(const Formula& formula, const States& states);

}  // namespace tutti::testing
