#pragma once

#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct AssembleOptions {
    std::vector<std::string> inputs{};  ///< statements in any format
    std::vector<std::string> resources{};
    bool plain = false;                  ///< only merges, links and scores
    std::vector<std::string> skipped{};  ///< steps, by name
    std::vector<std::string> added{};
    std::string belief = "calibrated";  ///< a built-in model, or a file that `belief` wrote
    std::vector<std::string> curations{};
    double min_belief = 0;
    bool trace = false;  ///< lists what became of each statement
};

/// Merges raw statements into unique ones, links them and scores their belief. Among its tables are
/// `statements` and `signed_edges`.
Result assemble(const Context& context, const AssembleOptions& options,
                const CommonOptions& common = {});

}  // namespace tutti
