#pragma once

#include <cstdint>
#include <string>

#include "tutti/context.hpp"
#include "tutti/model_options.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct ScreenOptions {
    ModelOptions model{};
    std::string properties{};
    int order = 1;              ///< 2 for double mutants too
    std::uint64_t runs = 1000;  ///< of each mutant
};

/// Ranks knock-outs and over-expressions. Its tables are `mutants` and `wild_type`.
Result screen(const Context& context, const ScreenOptions& options,
              const CommonOptions& common = {});

}  // namespace tutti
