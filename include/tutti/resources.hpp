#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct ResourcesOptions {
    std::vector<std::string> inputs{};    ///< folders of published files
    bool download = false;                ///< fetches those files from their publishers
    std::optional<std::string> mirror{};  ///< or from a copy at this address
};

/// Indexes gene names, families, grounding maps and sequences in one bundle.
Result resources(const Context& context, const ResourcesOptions& options,
                 const CommonOptions& common = {});

}  // namespace tutti
