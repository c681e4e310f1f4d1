#pragma once

#include <functional>
#include <vector>

#include "tutti/model.hpp"

// Terms that are only ever 0 or 1. Constants are folded, and negations sit on the regulators.
namespace tutti {

Term truth_value(bool value);
Term all_of(std::vector<Term> terms);
Term any_of(std::vector<Term> terms);
Term negation(const Term& term);

/// The element is at `level` or above.
Term reaches(const Model& model, ElementId id, int level);

/// The element is at one of the levels that `accepts` is true of.
Term level_in(const Model& model, ElementId id, const std::function<bool(int)>& accepts);

/// The greatest of a rule's items as one term.
Term as_term(const Rule& rule);

/// Entry k - 1 holds where the element is headed for level k or above.
using Thresholds = std::vector<Term>;

Rule target_rule(const Thresholds& thresholds);

/// Restates any updatable element in the target style. Throws, saying why, if that cannot keep
/// its dynamics.
Thresholds thresholds_of(const Model& model, ElementId id);

/// Restates an element of the target style in BioRECIPE's terms.
Element in_push_style(const Model& model, ElementId id);

}  // namespace tutti
