#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tutti/bltl/formula.hpp"
#include "tutti/core/name_index.hpp"

namespace tutti {

/// The `P>=0.9` of `P>=0.9 [formula]`.
struct Threshold {
    enum class Side : std::uint8_t { at_least, at_most };

    Side side = Side::at_least;
    double probability = 0;
};

/// A behaviour that a model should show in one scenario.
struct Property {
    std::string name;
    std::string text;
    std::size_t scenario = 0;
    Formula formula;
    std::optional<double> goal{};  ///< the probability that the formula should have
    std::optional<Threshold> threshold{};

    /// Other ranks only judge runs.
    void fields(auto&& visit) { visit(scenario, formula); }
};

/// Reads a formula, bare or under a threshold. The caller sets the name, scenario and goal.
Property parse_property(std::string_view text, const NameIndex& names);

}  // namespace tutti
