#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct ReportOptions {
    std::string results{};                  ///< a command's folder, or its results.h5
    std::optional<std::size_t> pictures{};  ///< how many mined patterns to draw as well
};

/// Makes report.html and its figures again, from results.h5 alone.
Result report(const Context& context, const ReportOptions& options,
              const CommonOptions& common = {});

}  // namespace tutti
