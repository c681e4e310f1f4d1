#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/core/random.hpp"
#include "base/parallel/workers.hpp"
#include "knowledge/gene_network.hpp"
#include "tutti/mutex.hpp"

// Groups of genes that are altered in different patients (Babur et al., Genome Biology 16:45).
namespace tutti::discovery {

struct AlteredGene {
    std::string name;
    /// By sample: 0 unaltered, 1 mutated, 2 amplified, 3 deleted, 4 is 1 and 2, and 5 is 1 and 3.
    std::vector<std::uint8_t> codes;

    std::size_t altered() const;
};

struct Alterations {
    std::vector<std::string> samples{};
    std::vector<std::uint32_t> tissues{};  ///< by sample; empty if all are of one
    std::vector<AlteredGene> genes{};      ///< in order of name
};

inline constexpr std::size_t largest_group = 12;

struct MutexSettings {
    std::size_t max_group_size = 5;
    std::size_t permutations = 10'000;
    std::size_t random_runs = 0;
    QValues q_values = QValues::cautious;
    std::optional<double> fdr{};
    std::optional<double> max_score{};
    Seed seed = 1;

    void fields(auto&& visit) { visit(max_group_size, permutations, seed); }
};

struct Member {
    Gene gene;  ///< in the alterations
    double raw_p;
    double corrected_p;
};

struct Group {
    std::vector<Member> members;  ///< in the order of joining
    double score = 1;
    double raw_score = 1;
    double coverage = 0;  ///< the share of samples in which any member is altered
    std::optional<double> q{};
};

/// What a false discovery rate would select.
struct Cutoff {
    double fdr;
    std::size_t groups;
};

/// A reported group, and how the network joins it.
struct Module {
    std::size_t group;
    std::vector<std::string> targets{};  ///< that all members reach; members, if any are such
    std::vector<Interaction> edges{};
};

struct MutexResult {
    std::size_t genes = 0;        ///< that were searched
    std::vector<Group> groups{};  ///< one for each seed that found any, best first
    std::vector<Cutoff> guide{};
    std::optional<double> fdr{};    ///< by which groups were selected, if by any
    std::size_t selected = 0;       ///< how many of the first groups
    std::vector<Module> modules{};  ///< of those, the ones within no other, by falling coverage
};

/// The score that selects groups when neither a rate nor a score is given or can be estimated.
inline constexpr double usual_max_score = 0.05;

/// Without a network, any genes may form a group.
MutexResult find_exclusive_groups(Workers& workers, const Alterations& alterations,
                                  const GeneNetwork* network, const MutexSettings& options);

std::vector<JobKind> mutex_job_kinds();

/// The part of the search that involves no chance, for one group.
struct Inspection {
    std::vector<double> raw_p;
    std::vector<Gene> candidates;
};

std::vector<Inspection> inspect(const Alterations& alterations, const GeneNetwork* network,
                                const std::vector<std::vector<Gene>>& groups);

struct RandomRuns {
    std::size_t count = 0;
    std::vector<double> scores{};  ///< pooled
    double shuffled_share = 1;     ///< of the genes
};

/// For scores in rising order.
std::vector<double> q_values(std::span<const double> scores, RandomRuns runs, QValues kind);
/// For the rates 0.01, 0.02, ... 0.5.
std::vector<Cutoff> cutoff_guide(std::span<const double> q);
/// The one that expects the most true groups, less false ones.
Cutoff best_cutoff(std::span<const Cutoff> guide);

}  // namespace tutti::discovery
