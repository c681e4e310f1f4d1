#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tutti/parallel/workers.hpp"
#include "tutti/results/results.hpp"

namespace tutti {

struct CommonArguments {
    std::optional<std::string> output;
    std::uint64_t seed = 1;
    int threads = 0;
    double checkpoint_seconds = 30;
    bool json = false;
    std::string encoding;
    Provenance provenance;  ///< lacks the inputs until they are read
};

/// What a command has computed.
struct Product {
    std::string summary;
    std::string json;
    std::optional<Results> results{};
    std::vector<OutputFile> files{};  ///< besides those of the results
    /// What came to light while computing. They are shown with the plan's warnings.
    std::vector<std::string> warnings{};
    std::vector<std::string> saved{};  ///< the names of all, once `execute` has saved them
};

/// A command whose inputs have been read and found sound.
struct Plan {
    Provenance provenance;
    std::optional<std::filesystem::path> folder;
    std::function<Product(Workers&)> compute;
    double core_seconds = 0;  ///< a rough estimate
    std::vector<std::string> warnings{};
};

/// The tables, the report and results.h5. They refer to `results`.
std::vector<OutputFile> files_and_report_of(const Results& results);

/// Computes under a checkpoint in the plan's folder, and saves the product there.
Product execute(Workers& workers, const Plan& plan, const CommonArguments& common);

}  // namespace tutti
