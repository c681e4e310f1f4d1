#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/core/name_index.hpp"
#include "bltl/formula.hpp"
#include "model/condition.hpp"

namespace tutti {

/// The `P>=0.9` of `P>=0.9 [formula]`.
struct Threshold {
    enum class Side : std::uint8_t { at_least, at_most };

    Side side = Side::at_least;
    double probability = 0;
};

/// "In the long run this element stays at this level."
struct SettledLevel {
    ElementId element;
    Level level = 0;

    void fields(auto&& visit) { visit(element, level); }
};

/// A behaviour that a model should show under one condition.
struct Property {
    std::string name;
    std::string text;
    Condition condition;
    Formula formula;
    std::optional<double> goal{};  ///< the probability that the formula should have
    std::optional<Threshold> threshold{};
    double weight = 1;  ///< in the average error
    /// If set, this is what is judged, and the formula only compares the element with the level.
    std::optional<SettledLevel> settled{};

    /// Other ranks only judge runs.
    void fields(auto&& visit) { visit(condition, formula, settled); }
};

/// Reads a formula, bare or under a threshold. The caller sets the name, condition and goal.
Property parse_property(std::string_view text, const NameIndex& names);

/// `names` are the model's variables.
Property settling_property(const Model& model, const NameIndex& names, SettledLevel settled);

/// The formula for "the element is at this level through the last tenth of this many steps".
std::string late_level_formula(const Model& model, SettledLevel wanted, Row steps);

}  // namespace tutti
