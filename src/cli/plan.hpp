#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"

namespace tutti {

/// What a command has computed.
struct Product {
    std::string summary;
    std::string json;
    std::optional<Results> results{};
    std::vector<OutputFile> files{};  ///< besides those of the results
};

/// A command whose inputs have been read and found sound.
struct Plan {
    Provenance provenance;
    std::optional<std::filesystem::path> folder;
    std::function<Product(Workers&)> compute;
    double core_seconds = 0;  ///< a rough estimate
    std::vector<std::string> warnings{};
};

Plan prepare(Inputs inputs, const CommonArguments& common, const CheckArguments& arguments);
Plan prepare(Inputs inputs, const CommonArguments& common, const ExtendArguments& arguments);
Plan prepare(Inputs inputs, const CommonArguments& common, const SimulateArguments& arguments);
Plan prepare(Inputs inputs, const CommonArguments& common, const ScreenArguments& arguments);
Plan prepare(Inputs inputs, const CommonArguments& common, const ConvertArguments& arguments);
Plan prepare(InputCache& cache, const Invocation& invocation);

/// Computes under a checkpoint in the plan's folder, and saves the product there.
Product execute(Workers& workers, const Plan& plan, const CommonArguments& common);

// What one step costs each kernel, for estimates; see docs/performance.md.
inline constexpr double scalar_step_seconds = 2e-9;
inline constexpr double lane_step_seconds = 15e-9;

/// The steps that it takes to judge one run under every condition.
double steps_to_judge(std::span<const Property> properties);

}  // namespace tutti
