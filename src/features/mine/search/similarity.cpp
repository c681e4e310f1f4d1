#include "features/mine/search/similarity.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"

namespace tutti::mining {
namespace {

/// Columns of (1 + ln count) ln(models / models with the pattern), with each model's row of
/// length 1.
std::vector<std::vector<double>> unit_weights(
    const std::vector<std::vector<std::uint64_t>>& features) {
    const auto models = features.front().size();
    std::vector<double> squares(models);
    auto weights = mapped(features, [&](const std::vector<std::uint64_t>& counts) {
        const auto holders = models - std::ranges::count(counts, 0);
        const auto rarity = std::log(static_cast<double>(models) / static_cast<double>(holders));
        auto column = mapped(counts, [&](std::uint64_t count) {
            return count == 0 ? 0 : (1 + std::log(static_cast<double>(count))) * rarity;
        });
        for (std::size_t model = 0; model < models; ++model) {
            squares[model] += column[model] * column[model];
        }
        return column;
    });
    for (auto& column : weights) {
        for (std::size_t model = 0; model < models; ++model) {
            if (squares[model] > 0) column[model] /= std::sqrt(squares[model]);
        }
    }
    return weights;
}

}  // namespace

std::vector<Neighbour> nearest_neighbours(const Workers& workers,
                                          const std::vector<std::vector<std::uint64_t>>& features,
                                          std::size_t most) {
    if (features.empty()) return {};
    const auto weights = unit_weights(features);
    const auto models = features.front().size();
    std::vector<std::vector<Neighbour>> nearest(models);
    workers.for_each(models, [&](std::size_t model) {
        std::vector<double> cosines(models);
        for (const auto& column : weights) {
            const auto own = column[model];
            if (own == 0) continue;
            for (std::size_t other = 0; other < models; ++other) {
                cosines[other] += own * column[other];
            }
        }
        cosines[model] = 0;
        auto order = indices(models);
        const auto last = order.begin() + static_cast<std::ptrdiff_t>(std::min(most, models));
        std::ranges::partial_sort(
            order, last, {}, [&](std::size_t other) { return std::pair(-cosines[other], other); });
        for (auto other = order.begin(); other != last && cosines[*other] > 0; ++other) {
            nearest[model].push_back(
                {model, nearest[model].size() + 1, *other, std::min(cosines[*other], 1.0)});
        }
    });
    std::vector<Neighbour> all;
    for (const auto& own : nearest) append(all, own);
    return all;
}

}  // namespace tutti::mining
