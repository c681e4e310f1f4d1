#include "features/mutex/group_search.hpp"

#include <numeric>

namespace tutti::discovery {
namespace {

constexpr std::size_t most_places = 20'000;

}  // namespace

GroupSearch::GroupSearch(const Cohort& cohort, const BitRows& rows)
    : cohort_(cohort),
      rows_(rows),
      covered_(rows.width()),
      alone_(largest_group, cohort.samples()),
      places_(1) {
    auto& everyone = places_.front().neighbours;
    everyone.resize(cohort.genes());
    std::iota(everyone.begin(), everyone.end(), 0);
}

void GroupSearch::start(Gene seed, Bits row) {
    if (places_.size() > most_places) {
        places_.resize(1);
        places_.front().next.clear();
    }
    place_ = &places_.front();
    members_.clear();
    std::ranges::fill(covered_, 0);
    covered_count_ = 0;
    include(seed, row);
}

void GroupSearch::add(Gene gene) {
    include(gene, rows_[gene]);
}

void GroupSearch::include(Gene gene, Bits row) {
    for (std::size_t m = 0; m < members_.size(); ++m) {
        const auto alone = alone_[m];
        alone_counts_[m] -= overlap(alone, row);
        for (std::size_t w = 0; w < row.size(); ++w) alone[w] &= ~row[w];
    }
    const auto own = alone_[members_.size()];
    for (std::size_t w = 0; w < row.size(); ++w) own[w] = row[w] & ~covered_[w];
    covered_count_ += alone_counts_[members_.size()] = overlap(own, own);
    unite(covered_, row);
    members_.push_back(gene);

    if (!cohort_.has_network()) return;
    auto& next = place_->next[gene];
    if (next == nullptr) next = &places_.emplace_back(Place{cohort_.neighbours(members_)});
    place_ = next;
}

double GroupSearch::p_of(std::size_t member) const {
    const auto alone = alone_counts_[member];
    return cohort_.tail(members_[member], covered_count_ - alone,
                        cohort_.counts[members_[member]] - alone);
}

inline double GroupSearch::score_below(Gene gene, double bound, PValues& p) const {
    const auto row = rows_[gene];
    const auto both = overlap(row, covered_);
    // A gene that adds no sample has a p-value of 1.
    double score = p[members_.size()] = cohort_.tail(gene, covered_count_, both);
    if (score >= bound || is_member(gene)) return 1;
    const auto covered = covered_count_ + cohort_.counts[gene] - both;
    for (std::size_t m = 0; m < members_.size(); ++m) {
        const auto alone = alone_counts_[m] - overlap(row, alone_[m]);
        p[m] = cohort_.tail(members_[m], covered - alone, cohort_.counts[members_[m]] - alone);
        if (p[m] >= bound) return 1;
        score = std::max(score, p[m]);
    }
    return score;
}

double GroupSearch::score_with(Gene gene, double bound, PValues& p) const {
    return score_below(gene, bound, p);
}

bool GroupSearch::add_best(double& score) {
    PValues p{};
    const Gene* best = nullptr;
    for (const auto& gene : neighbours()) {
        if (const double own = score_below(gene, score, p); own < score) {
            score = own;
            best = &gene;
        }
    }
    if (best != nullptr) add(*best);
    return best != nullptr;
}

double GroupSearch::draw(Gene seed, Bits row, std::size_t max_size) {
    start(seed, row);
    double score = 1;
    while (members_.size() < max_size && add_best(score)) {
    }
    return p_of(0);
}

}  // namespace tutti::discovery
