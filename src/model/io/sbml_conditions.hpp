#pragma once

#include <set>
#include <string>

#include "base/core/name_index.hpp"
#include "model/io/sbml_qual.hpp"

namespace tutti {

/// What the MathML of one transition's function terms can refer to.
struct ConditionScope {
    const Model& model;
    const NameIndex& names;
    const Transition& transition;
    /// Gains each species that is compared with a level above its highest.
    std::set<std::string>& out_of_reach;
};

Term read_condition(const ASTNode& math, const ConditionScope& scope);

}  // namespace tutti
