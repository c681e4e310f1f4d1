#pragma once

#include <optional>
#include <span>

#include "tutti/model/model.hpp"

// What a rule means. Both kernels derive their tables and circuits from these functions.
namespace tutti {

/// What a regulator with the given top level contributes while it is at `level`: from 0 to 1.
Ratio value_of(const Regulator& regulator, int level, int top);

/// The change of level that the scores ask for, before clamping. A missing rule has no score.
int move_for(const Response& response, int top, const BySign<std::optional<Ratio>>& scores);

/// The level that an updatable element takes when it is drawn in `state`.
Level next_level(const Model& model, ElementId id, std::span<const Level> state);

}  // namespace tutti
