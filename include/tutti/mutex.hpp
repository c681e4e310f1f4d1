#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/evidence_filter.hpp"
#include "tutti/result.hpp"

namespace tutti {

/// How false discoveries are estimated.
enum class QValues : std::uint8_t {
    cautious,   ///< allows for the seeds that random runs leave be, and for their finite number
    published,  ///< the original's, which run a little low
};

struct MutexOptions {
    std::string alterations{};                 ///< a table of genes by samples
    std::vector<std::string> networks{};       ///< statements or SIF
    std::vector<std::string> read_networks{};  ///< the same, with no edge taken as curated
    EvidenceFilter filter{};
    bool compare = false;  ///< also searches with curated edges alone, and with no network

    std::size_t permutations = 10'000;
    std::size_t random_runs = 0;  ///< on shuffled data, to estimate false discoveries
    QValues q_values = QValues::cautious;
    std::optional<double> fdr{};  ///< selects by this, or by the score
    std::optional<double> max_score{};
    std::size_t max_group_size = 5;

    std::optional<std::string> tissues{};  ///< samples are shuffled within these
    std::optional<std::string> genes{};    ///< a list of the only ones to search
    std::size_t min_altered = 0;
    std::optional<std::size_t> gene_limit{};
    std::optional<std::string> ranking{};  ///< the order in which `gene_limit` takes genes
};

/// Finds genes that share a target and are altered in different patients. Among its tables are
/// `groups` and `reported_groups`.
Result mutex(const Context& context, const MutexOptions& options, const CommonOptions& common = {});

}  // namespace tutti
