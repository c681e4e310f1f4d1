#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/model_options.hpp"
#include "tutti/result.hpp"

namespace tutti {

/// A table, or one of DiSH's trace formats.
enum class TraceFormat : std::uint8_t {
    tsv,
    dish1,  ///< each run, one line for each element; then the sums
    dish2,  ///< each run, one line for each step
    dish3,  ///< the sums alone
    dish7,  ///< the elements drawn
};

struct SimulateOptions {
    ModelOptions model{};
    std::string scenario = "0";
    std::optional<std::uint32_t> steps{};  ///< by default 1,000, or more for a large model
    std::optional<std::uint32_t> every{};  ///< steps between the rows of the time course
    std::uint64_t runs = 1000;
    std::optional<std::string> order{};  ///< a file, for `Scheme::fixed_updates`
    std::uint64_t trajectories = 0;      ///< how many single runs to write
    TraceFormat trace_format = TraceFormat::tsv;
    std::vector<std::string> plotted{};  ///< by default the elements that vary most
};

/// Follows a model's levels over time. Its tables are `time_course` and `end_states`.
Result simulate(const Context& context, const SimulateOptions& options,
                const CommonOptions& common = {});

}  // namespace tutti
