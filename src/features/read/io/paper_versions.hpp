#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/core/enum_names.hpp"

// Of all the records of one paper, at most one counts.
namespace tutti {

/// What a record says of itself and of other records, in a few bytes.
struct PaperVersion {
    /// In rising order of how much of the paper it holds.
    enum class Kind : std::uint8_t { no_paper, abstract, plain_text, full_text };

    /// Hashes of the PMID, the PMCID, the DOI and the text; 0 for what it lacks.
    std::array<std::uint64_t, 4> keys{};
    std::uint32_t revision = 0;  ///< a later one is higher
    Kind kind = Kind::no_paper;
    bool is_retracted = false;
    bool is_deleted = false;

    void fields(auto&& visit) {
        visit(keys[0], keys[1], keys[2], keys[3], revision, kind, is_retracted, is_deleted);
    }
};

enum class PaperStatus : std::uint8_t { counts, duplicate, superseded, deleted, retracted };
inline constexpr auto paper_status_names =
    enum_names<PaperStatus>({{PaperStatus::counts, "counts"},
                             {PaperStatus::duplicate, "duplicate"},
                             {PaperStatus::superseded, "superseded"},
                             {PaperStatus::deleted, "deleted"},
                             {PaperStatus::retracted, "retracted"}});

/// The status of each record, given in the order of the input. Records are of one paper if they
/// share a key and no id of higher rank tells them apart. The fullest and then the latest counts.
std::vector<PaperStatus> statuses_of(const std::vector<PaperVersion>& records);

}  // namespace tutti
