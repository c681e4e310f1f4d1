#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/evidence_filter.hpp"
#include "tutti/result.hpp"

namespace tutti {

struct CodependencyOptions {
    std::vector<std::string> screens{};  ///< gene effects by cell line
    std::vector<std::string> statements{};
    std::vector<std::string> resources{};
    EvidenceFilter filter{};
    std::optional<std::string> exclude{};  ///< genes whose pairs with each other are not tested
    double alpha = 0.05;
    std::size_t max_pairs = 100'000;  ///< to list
};

/// Finds genes whose loss harms the same cell lines, and explains them by a network. Its main table
/// is `pairs`.
Result codependency(const Context& context, const CodependencyOptions& options,
                    const CommonOptions& common = {});

}  // namespace tutti
