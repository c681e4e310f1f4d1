#pragma once

#include <optional>
#include <string>

#include "tutti/context.hpp"
#include "tutti/model_options.hpp"
#include "tutti/result.hpp"

namespace tutti {

/// Give a model or traces, and properties or a formula.
struct CheckOptions {
    ModelOptions model{};
    std::optional<std::string> traces{};      ///< saved runs
    std::optional<std::string> properties{};  ///< a table of formulas or settled levels
    std::optional<std::string> formula{};
    std::string scenario = "0";  ///< of the formula
    SamplingOptions sampling{};
};

/// Measures how often a model, or saved runs, meet properties. Its table is `probabilities`.
Result check(const Context& context, const CheckOptions& options, const CommonOptions& common = {});

}  // namespace tutti
