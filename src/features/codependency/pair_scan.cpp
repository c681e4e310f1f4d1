#include "features/codependency/pair_scan.hpp"

#include <algorithm>
#include <cmath>

namespace tutti::discovery {
namespace {

constexpr std::size_t tile_width = 504;

void record(Stripe& stripe, float strength, std::uint32_t number, Reasons reasons,
            float least_strength) {
    const auto place = static_cast<std::size_t>(strength / z_bin_width);
    if (place >= stripe.bins.size()) stripe.bins.resize(place + 1);
    auto& bin = stripe.bins[place];
    ++bin.pairs;
    for (unsigned left = reasons; left != 0; left &= left - 1) {
        ++bin.explained[std::countr_zero(left)];
    }

    const auto hit = std::uint64_t{std::bit_cast<std::uint32_t>(strength)} << 32U | ~number;
    if (strength >= least_strength) stripe.hits.push_back(hit);
    if ((reasons & flag_of(Reason::stated)) != 0) stripe.stated.push_back(hit);
}

}  // namespace

double PairScan::combined(double sum_of_scores) const {
    return sum_of_scores / std::sqrt(static_cast<double>(screens->size()));
}

Stripe PairScan::operator()(const GeneRange& rows) const {
    std::vector<Reasons> reasons(rows.size() * genes());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        explainer.explain(rows.begin + i, std::span(reasons).subspan(i * genes(), genes()));
    }
    Stripe stripe;
    Correlations::Scratch scratch;
    std::vector<double> z;
    const auto take_row = [&](Gene a, GeneRange columns) {
        const auto i = a - rows.begin;
        for (auto b = std::max(columns.begin, a + 1); b < columns.end; ++b) {
            const double sum = z[i * columns.size() + b - columns.begin];
            const std::uint32_t number = i * genes() + b;
            if ((is_excluded[a] & is_excluded[b]) != 0) {
                ++stripe.excluded;
            } else if (std::isnan(sum)) {
                ++stripe.untestable;
            } else {
                record(stripe, static_cast<float>(std::abs(combined(sum))), number, reasons[number],
                       least_strength);
            }
        }
    };
    for (auto first = rows.begin; first < genes(); first += tile_width) {
        const GeneRange columns{first, static_cast<Gene>(std::min(first + tile_width, genes()))};
        z.assign(rows.size() * columns.size(), 0);
        for (const auto& screen : *screens) screen.add_scores(rows, columns, scratch, z);
        for (auto a = rows.begin; a < rows.end; ++a) take_row(a, columns);
    }
    std::ranges::sort(stripe.hits, std::greater{});
    std::ranges::sort(stripe.stated, std::greater{});
    stripe.hits.shrink_to_fit();
    return stripe;
}

}  // namespace tutti::discovery
