#pragma once

#include <string>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct ConvertOptions {
    std::string from{};
    std::string to{};            ///< its ending gives the format
    std::string scenario = "0";  ///< the start state to keep, for formats that hold one
};

/// Writes a model in another format.
Result convert(const Context& context, const ConvertOptions& options,
               const CommonOptions& common = {});

}  // namespace tutti
