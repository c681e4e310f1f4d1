#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "base/core/collections.hpp"
#include "features/belief/learning.hpp"

namespace tutti {
namespace {

constexpr int greatest_depth = 13;
constexpr std::uint32_t fewest_to_split = 3;

struct Tally {
    std::uint32_t cases = 0;
    std::uint32_t correct = 0;

    void operator+=(Tally other) {
        cases += other.cases;
        correct += other.correct;
    }
    /// The higher its sum over the sides of a split, the lower their Gini impurity.
    double purity() const { return static_cast<double>(correct) * correct / cases; }
};

/// A feature's values as ranks, so that a split is found by counting.
struct RankedFeature {
    std::vector<float> values;        ///< distinct and ascending
    std::vector<std::uint32_t> rank;  ///< by row
};

/// Cases with the same features share a row.
struct TrainingRows {
    std::vector<RankedFeature> features;
    std::vector<std::uint32_t> row_of_case;
    std::size_t size = 0;
};

TrainingRows rows_of(std::span<const CuratedCase> cases,
                     const std::vector<BeliefFeature>& features) {
    TrainingRows rows;
    std::map<std::vector<float>, std::uint32_t> numbers;
    for (const auto& one : cases) {
        auto values = mapped(features, [&](const BeliefFeature& feature) {
            return static_cast<float>(feature.in(one.support).value_or(feature.fallback));
        });
        rows.row_of_case.push_back(
            numbers.try_emplace(std::move(values), numbers.size()).first->second);
    }
    rows.size = numbers.size();
    for (std::size_t i = 0; i < features.size(); ++i) {
        auto& [values, rank] = rows.features.emplace_back();
        for (const auto& [all, row] : numbers) values.push_back(all[i]);
        sort_unique(values);
        rank.resize(rows.size);
        for (const auto& [all, row] : numbers) {
            rank[row] = std::ranges::lower_bound(values, all[i]) - values.begin();
        }
    }
    return rows;
}

/// Grows one tree on a bootstrap sample (Breiman 2001).
class TreeGrower {
public:
    TreeGrower(const TrainingRows& rows, RandomStream random)
        : rows_(rows),
          random_(random),
          features_(indices(rows.features.size())),
          by_row_(rows.size),
          by_rank_(rows.size) {}

    Tree grow(std::span<const CuratedCase> cases) && {
        for (std::size_t draw = 0; draw < cases.size(); ++draw) {
            const auto drawn = random_.below(cases.size());
            by_row_[rows_.row_of_case[drawn]] += {1, cases[drawn].correct};
        }
        auto sample = indices(rows_.size);
        std::erase_if(sample, [&](std::size_t row) { return by_row_[row].cases == 0; });
        add_subtree(sample, 0);
        return std::move(tree_);
    }

private:
    struct Split {
        std::uint32_t feature;
        std::uint32_t last_left;  ///< a rank, as is the next
        std::uint32_t first_right;
        double purity;
    };

    std::uint32_t add_subtree(std::span<std::size_t> sample, int depth) {
        Tally all;
        for (const auto row : sample) all += by_row_[row];
        const auto place = static_cast<std::uint32_t>(tree_.size());
        tree_.push_back({.value = static_cast<double>(all.correct) / std::max(all.cases, 1U)});
        const bool pure = all.correct == 0 || all.correct == all.cases;
        if (pure || depth == greatest_depth || all.cases < fewest_to_split) return place;
        const auto split = best_split(sample, all);
        if (!split) return place;

        const auto& feature = rows_.features[split->feature];
        const auto first_right = std::partition(sample.begin(), sample.end(), [&](std::size_t row) {
            return feature.rank[row] <= split->last_left;
        });
        const auto left = add_subtree({sample.begin(), first_right}, depth + 1);
        const auto right = add_subtree({first_right, sample.end()}, depth + 1);
        const float low = feature.values[split->last_left];
        const float high = feature.values[split->first_right];
        // Between neighbouring floats, the middle may round up.
        const float middle = std::midpoint(low, high);
        tree_[place] = {split->feature, middle < high ? middle : low, left, right};
        return place;
    }

    /// Among as many random features as the root of their number.
    std::optional<Split> best_split(std::span<const std::size_t> sample, Tally all) {
        std::optional<Split> best;
        const auto tried = static_cast<std::size_t>(std::lround(std::sqrt(features_.size())));
        for (std::size_t i = 0; i < tried; ++i) {
            std::swap(features_[i], features_[i + random_.below(features_.size() - i)]);
            count_by_rank(sample, rows_.features[features_[i]]);
            Tally left;
            for (std::size_t next = 1; next < ranks_.size(); ++next) {
                left += by_rank_[ranks_[next - 1]];
                const Tally right{all.cases - left.cases, all.correct - left.correct};
                const double purity = left.purity() + right.purity();
                if (best && purity <= best->purity) continue;
                best = {static_cast<std::uint32_t>(features_[i]), ranks_[next - 1], ranks_[next],
                        purity};
            }
        }
        return best;
    }

    void count_by_rank(std::span<const std::size_t> sample, const RankedFeature& feature) {
        for (const auto rank : ranks_) by_rank_[rank] = {};
        ranks_.clear();
        for (const auto row : sample) {
            const auto rank = feature.rank[row];
            if (by_rank_[rank].cases == 0) ranks_.push_back(rank);
            by_rank_[rank] += by_row_[row];
        }
        std::ranges::sort(ranks_);
    }

    const TrainingRows& rows_;
    RandomStream random_;
    std::vector<std::size_t> features_;
    std::vector<Tally> by_row_;
    std::vector<Tally> by_rank_;
    std::vector<std::uint32_t> ranks_;  ///< those that `by_rank_` holds, ascending
    Tree tree_;
};

}  // namespace

BeliefModel train_forest(std::span<const CuratedCase> cases, FeatureSet set,
                         const BeliefModel& start, std::size_t trees, Seed seed) {
    BeliefModel model{"forest", Repeats::count_once, start.laws, start.other_sources,
                      features_for(cases, set)};
    const auto rows = rows_of(cases, model.features);
    for (std::size_t tree = 0; tree < trees; ++tree) {
        model.forest.push_back(
            TreeGrower(rows, RandomStream({seed}, RandomStream::Use::search, 0, tree)).grow(cases));
    }
    return model;
}

}  // namespace tutti
