#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/core/random.hpp"
#include "base/parallel/workers.hpp"
#include "base/statistics/multiple_testing.hpp"
#include "knowledge/gene_network.hpp"
#include "knowledge/ontology.hpp"

// Genes whose loss harms the same cell lines (Bachman, Gyori and Sorger's use of INDRA).
namespace tutti::discovery {

/// The effects of losing each gene in each cell line.
struct GeneScreen {
    std::string name{};
    std::size_t lines = 0;
    std::vector<std::string> genes{};
    std::vector<double> effects{};  ///< gene by gene; NaN in gaps
};

/// In order of name.
std::vector<std::string> genes_in_all(const std::vector<GeneScreen>& screens);

struct CodependencySettings {
    double alpha = 0.05;
    std::size_t max_pairs = 100'000;
    std::vector<std::string> excluded{};  ///< pairs of two of these are not tested
    Seed seed = 1;
};

/// Why two genes might go together. Several can hold.
enum class Reason : std::uint8_t {
    direct,        ///< an edge joins them
    family,        ///< one family or complex holds both
    parent,        ///< an edge joins one's parent to the other, or to its parent
    any,           ///< one of the three above
    by_databases,  ///< the same, with curated edges alone
    by_chance,     ///< the same, with the network's names shuffled
    stated,        ///< a statement joins them and no third
};
inline constexpr std::size_t reason_count = 7;

using Reasons = std::uint8_t;
constexpr Reasons flag_of(Reason reason) {
    return 1U << static_cast<unsigned>(reason);
}

struct Correlation {
    std::size_t lines;
    double r;
};

struct GenePair {
    Gene a = 0;
    Gene b = 0;
    std::vector<Correlation> screens{};
    double z = 0;
    Reasons reasons = 0;
    /// By correction: whether it is significant among all pairs, and among the stated ones.
    std::array<bool, 3> significant{};
    std::array<bool, 3> significant_with_prior{};
};

inline constexpr double z_bin_width = 0.5;

/// The pairs in one range of |z|.
struct ZBin {
    std::uint64_t pairs = 0;
    std::array<std::uint64_t, reason_count> explained{};

    void fields(auto&& visit) {
        visit(pairs);
        for (auto& count : explained) visit(count);
    }
};

struct CorrectionOutcome {
    Significant among_all{};
    Significant with_prior{};
    std::uint64_t only_with_prior = 0;
};

struct Codependency {
    std::vector<std::string> genes{};
    std::uint64_t tests = 0;
    std::uint64_t stated_tests = 0;
    std::uint64_t excluded = 0;
    std::uint64_t untestable = 0;  ///< under three lines in common, or no variation in those
    std::array<CorrectionOutcome, 3> corrections{};
    std::vector<ZBin> bins{};
    /// By falling |z|: all if they fit in `max_pairs`, else that many of those with p up to alpha;
    /// and all that are significant with the prior.
    std::vector<GenePair> pairs{};
};

Codependency find_codependencies(Workers& workers, const std::vector<GeneScreen>& screens,
                                 const GeneNetwork& network, const Ontology& ontology,
                                 const CodependencySettings& options);

JobKind codependency_job_kind();

}  // namespace tutti::discovery
