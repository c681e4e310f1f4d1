#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct RunOptions {
    std::string configuration{};         ///< the TOML file
    bool dry_run = false;                ///< only checks the inputs, and estimates the work
    std::optional<std::string> part{};   ///< "3/8" does the third of eight parts of a scan
    std::optional<std::size_t> merge{};  ///< makes the table of a scan done in this many parts
};

/// Runs a pipeline, a command or a scan from a TOML file. Options that `common` changes from their
/// defaults override those of the file.
Result run(const Context& context, const RunOptions& options, const CommonOptions& common = {});

}  // namespace tutti
