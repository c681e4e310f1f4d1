#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

#include "base/core/bit_rows.hpp"
#include "base/statistics/tails.hpp"
#include "features/mutex/exclusive_groups.hpp"

namespace tutti::discovery {

/// Alterations and a network as sets. Here a `Gene` counts only those that can join a group.
class Cohort {
public:
    BitRows rows;  ///< the altered samples of each gene, with the samples in order of tissue
    std::vector<std::uint32_t> counts;
    std::vector<std::uint32_t> tissue_ends;

    // These stay on the rank that read the inputs.
    std::vector<Gene> original_genes;
    std::vector<Gene> network_nodes;  ///< of the genes, and then of their other targets

    Cohort() = default;
    Cohort(const Alterations& alterations, const GeneNetwork* network);

    std::size_t genes() const { return counts.size(); }
    std::size_t samples() const { return tissue_ends.back(); }
    bool has_network() const { return !regulator_starts_.empty(); }

    /// What every member is or regulates, also by way of other members; as `network_nodes` counts.
    std::vector<Word> common_targets(std::span<const Gene> members) const;
    /// Those that the network lets join, in order.
    std::vector<Gene> neighbours(std::span<const Gene> members) const;

    /// Writes a gene's row with its alterations dealt anew within each tissue.
    void shuffle(Gene gene, RandomStream random, std::span<Word> row) const;

    /// The chance that a gene shares at most `both` of its samples with a set of `others`.
    double tail(Gene gene, std::uint32_t others, std::uint32_t both) const {
        const double* known = tails_[tail_starts_[gene] + others].load(std::memory_order_acquire);
        return known != nullptr ? known[both] : new_tail(gene, others, both);
    }

    void fields(auto&& visit) {
        visit(rows, counts, tissue_ends, counts_by_tissue_, targets_, regulator_starts_,
              regulators_);
        if (tails_.empty()) list_tails();
    }

private:
    void take_network(const Alterations& alterations, const GeneNetwork& network);
    void take_rows(const Alterations& alterations);
    void list_tails();
    double new_tail(Gene gene, std::uint32_t others, std::uint32_t both) const;

    std::vector<std::uint32_t> counts_by_tissue_;  ///< gene by gene
    BitRows targets_;
    std::vector<std::uint32_t> regulator_starts_;
    std::vector<Gene> regulators_;

    // Tails are worked out when first needed. Genes with one count share them.
    Hypergeometric overlaps_{0};
    std::vector<std::size_t> tail_starts_;
    mutable std::vector<std::atomic<const double*>> tails_;
    mutable std::mutex storing_;
    mutable std::deque<std::vector<double>> stored_;
    mutable std::size_t stored_size_ = 0;
};

}  // namespace tutti::discovery
