#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "base/core/bit_rows.hpp"
#include "base/statistics/tails.hpp"
#include "features/codependency/gene_pairs.hpp"

namespace tutti::discovery {

struct GeneRange {
    Gene begin = 0;
    Gene end = 0;

    std::size_t size() const { return end - begin; }
    void fields(auto&& visit) { visit(begin, end); }
};

/// Pearson's r between the genes of one screen, each pair over the lines that have both.
///
/// A gene's effects are centred, scaled to a length of 2^26 and rounded to whole numbers. That
/// moves r by under 1e-8, and makes every sum of products exact in a double. So the order in which
/// a BLAS adds them up, which differs between processors, changes no bit.
class Correlations {
public:
    /// Reused from tile to tile.
    struct Scratch {
        struct Sums {
            std::vector<double> values;
            std::vector<double> squares;
        };

        std::vector<double> products;
        std::vector<double> panel;
        Sums of_rows;
        Sums of_columns;
    };

    Correlations() = default;
    Correlations(const GeneScreen& screen, const std::vector<std::string>& genes);

    /// r is NaN if the pair cannot be tested.
    Correlation between(Gene a, Gene b) const;
    /// The normal score with the same sign and p-value, or NaN.
    double z_of(Correlation correlation) const;

    /// Adds each pair's score to `z`, which holds row after row.
    void add_scores(GeneRange rows, GeneRange columns, Scratch& scratch,
                    std::vector<double>& z) const;

    void fields(auto&& visit) {
        visit(lines_, values_, sums_, squares_, present_, gap_starts_, gaps_);
        if (scores_.empty()) scores_ = std::vector<LazyScores>(lines_ + 1);
    }

private:
    struct LazyScores {
        std::once_flag made;
        std::unique_ptr<CorrelationScores> table;
        std::atomic<const CorrelationScores*> ready;
    };

    void add_gene(std::span<const double> effects);
    std::span<const std::uint32_t> gaps_of(Gene gene) const {
        return {gaps_.data() + gap_starts_[gene], gaps_.data() + gap_starts_[gene + 1]};
    }
    void sum_over_lines_of(GeneRange genes, GeneRange partners, std::vector<double>& panel,
                           Scratch::Sums& sums) const;

    std::size_t lines_ = 0;
    std::vector<double> values_;  ///< gene by gene, with 0 in gaps
    std::vector<double> sums_;
    std::vector<double> squares_;
    BitRows present_;
    std::vector<std::size_t> gap_starts_{0};
    std::vector<std::uint32_t> gaps_;
    mutable std::vector<LazyScores> scores_;  ///< by number of lines
};

}  // namespace tutti::discovery
