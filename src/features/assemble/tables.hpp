#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/assemble/assembly.hpp"
#include "features/assemble/sieve.hpp"
#include "output/results.hpp"

namespace tutti {

/// All that an assembly has to tell.
struct AssemblyReport {
    /// Of one statement of the input: the step that dropped it, or the statement that it joined.
    struct Fate {
        std::string file;
        std::size_t line = 0;
        std::optional<Step> dropped_by{};
        std::int64_t hash = 0;
    };

    Assembly assembly;
    std::uint64_t raw = 0;
    ByStep<bool> steps;
    std::string belief_model;
    std::map<std::string, std::uint64_t> rejection_reasons;
    AmbiguousNames ambiguous_names;
    std::vector<Fate> fates;  ///< if asked for
};

/// Of the statements that are kept.
struct AssemblyTotals {
    std::uint64_t rejected = 0;
    std::uint64_t unique = 0;
    std::uint64_t top_level = 0;
    std::uint64_t mentions = 0;
    double belief_sum = 0;
};

AssemblyTotals totals_of(const AssemblyReport& report);

/// `missing` has, for each step that was left out for want of resources, what it needs.
Results assembly_results(const Provenance& provenance, const AssemblyReport& report,
                         const ByStep<std::string_view>& missing);

}  // namespace tutti
