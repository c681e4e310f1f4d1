#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/evidence_filter.hpp"
#include "tutti/result.hpp"

namespace tutti {

/// The evidence that a statement needs: a sentence that was read, or any.
enum class EvidenceSources : std::uint8_t { read, any };

struct YieldOptions {
    std::vector<std::string> statements{};
    std::vector<std::string> known{};  ///< BioGRID's tab3 file, or any other interactions
    std::vector<std::string> resources{};
    EvidenceFilter filter{};
    EvidenceSources sources = EvidenceSources::read;
};

/// Ranks the interactions that a database lacks, and estimates what curating them would add. Its
/// tables are `missing` and `yield`.
Result yield(const Context& context, const YieldOptions& options, const CommonOptions& common = {});

}  // namespace tutti
