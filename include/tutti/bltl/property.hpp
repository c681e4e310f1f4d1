#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tutti/bltl/formula.hpp"
#include "tutti/core/name_index.hpp"
#include "tutti/model/condition.hpp"

namespace tutti {

/// The `P>=0.9` of `P>=0.9 [formula]`.
struct Threshold {
    enum class Side : std::uint8_t { at_least, at_most };

    Side side = Side::at_least;
    double probability = 0;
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

    /// Other ranks only judge runs.
    void fields(auto&& visit) { visit(condition, formula); }
};

/// Reads a formula, bare or under a threshold. The caller sets the name, condition and goal.
Property parse_property(std::string_view text, const NameIndex& names);

/// The formula for "the element settles at this level": it stays there through the last tenth of
/// a run of `steps`, or of the usual length.
std::string settling_formula(const Model& model, ElementId element, Level level,
                             std::optional<Row> steps);

}  // namespace tutti
