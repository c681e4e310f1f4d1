#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "features/mutex/cohort.hpp"

namespace tutti::discovery {

/// A group that grows gene by gene, and the raw p-values of its members.
class GroupSearch {
public:
    /// For each member, and then for a candidate.
    using PValues = std::array<double, largest_group + 1>;

    /// `rows` stand in for the cohort's own.
    GroupSearch(const Cohort& cohort, const BitRows& rows);

    void start(Gene seed) { start(seed, rows_[seed]); }
    void start(Gene seed, Bits row);
    void add(Gene gene);

    const std::vector<Gene>& members() const { return members_; }
    std::size_t covered() const { return covered_count_; }
    double p_of(std::size_t member) const;

    /// In order. Some may add no sample, as members do not.
    const std::vector<Gene>& neighbours() const { return place_->neighbours; }
    bool adds_a_sample(Gene gene) const {
        return overlap(rows_[gene], covered_) < cohort_.counts[gene];
    }
    bool is_member(Gene gene) const { return std::ranges::find(members_, gene) != members_.end(); }

    /// The raw score with `gene` added, if it may join and that is below `bound`; else 1.
    double score_with(Gene gene, double bound, PValues& p) const;

    /// Adds the candidate that gives the lowest raw score below `score`, and lowers that.
    bool add_best(double& score);

    /// The seed's p-value in the group that a search by raw scores finds for this row of its.
    double draw(Gene seed, Bits row, std::size_t max_size);

private:
    /// The network's answer for one sequence of members. Searches from a seed share most of theirs.
    struct Place {
        std::vector<Gene> neighbours;
        std::map<Gene, Place*> next{};
    };

    double score_below(Gene gene, double bound, PValues& p) const;
    void include(Gene gene, Bits row);

    const Cohort& cohort_;
    const BitRows& rows_;
    std::vector<Gene> members_;
    std::vector<Word> covered_;
    std::uint32_t covered_count_ = 0;
    BitRows alone_;  ///< for each member, the samples in which no other is altered
    std::array<std::uint32_t, largest_group> alone_counts_{};
    std::deque<Place> places_;
    Place* place_ = nullptr;
};

}  // namespace tutti::discovery
