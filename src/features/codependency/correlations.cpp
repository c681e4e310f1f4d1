#include "features/codependency/correlations.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

// The Fortran interface is the one that every BLAS has.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void dgemm_(const char* a_form, const char* b_form, const int* m, const int* n,
                       const int* k, const double* alpha, const double* a, const int* a_stride,
                       const double* b, const int* b_stride, const double* beta, double* c,
                       const int* c_stride, std::size_t a_form_length, std::size_t b_form_length);

namespace tutti::discovery {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// Genes whose sums fit in the registers together.
constexpr std::size_t panel_width = 8;

/// OpenBLAS asks for a large buffer on each thread, and waits for ever if a limit denies it.
bool has_room_for_blas() {
    constexpr rlim_t ample = rlim_t{8} << 30U;
    return std::ranges::all_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 && limit.rlim_cur >= ample;
    });
}

struct Moments {
    double sum;
    double squares;
};

Correlation correlation_of(std::size_t lines, double products, Moments x, Moments y) {
    const auto n = static_cast<double>(lines);
    const double spread_x = n * x.squares - x.sum * x.sum;
    const double spread_y = n * y.squares - y.sum * y.sum;
    const bool varies = spread_x > 1e-14 * n * x.squares && spread_y > 1e-14 * n * y.squares;
    if (lines < 3 || !varies) return {lines, no_value};
    return {lines,
            std::clamp((n * products - x.sum * y.sum) / std::sqrt(spread_x * spread_y), -1.0, 1.0)};
}

}  // namespace

Correlations::Correlations(const GeneScreen& screen, const std::vector<std::string>& genes)
    : lines_(screen.lines), present_(genes.size(), lines_), scores_(lines_ + 1) {
    std::unordered_map<std::string_view, std::size_t> places;
    for (const auto& name : screen.genes) places.emplace(name, places.size());
    values_.reserve(genes.size() * lines_);
    for (const auto& name : genes) {
        add_gene(std::span(screen.effects).subspan(places.at(name) * lines_, lines_));
    }
}

void Correlations::add_gene(std::span<const double> effects) {
    const auto present = present_[sums_.size()];
    long double mean = 0;
    for (std::uint32_t line = 0; line < lines_; ++line) {
        if (std::isnan(effects[line])) {
            gaps_.push_back(line);
        } else {
            set(present, line);
            mean += effects[line];
        }
    }
    gap_starts_.push_back(gaps_.size());
    mean /= std::max(overlap(present, present), 1U);
    long double length = 0;
    for_each_bit(present, [&](std::size_t line) {
        length += (effects[line] - mean) * (effects[line] - mean);
    });
    const long double scale = length > 0 ? 0x1p26L / std::sqrt(length) : 0;
    auto& sum = sums_.emplace_back();
    auto& squares = squares_.emplace_back();
    for (const double effect : effects) {
        const double value =
            std::isnan(effect) ? 0 : std::rint(static_cast<double>((effect - mean) * scale));
        values_.push_back(value);
        sum += value;
        squares += value * value;
    }
}

Correlation Correlations::between(Gene a, Gene b) const {
    const auto moments = [&](Gene gene, Gene partner) {
        Moments own{sums_[gene], squares_[gene]};
        for (const auto line : gaps_of(partner)) {
            const double value = values_[gene * lines_ + line];
            own = {own.sum - value, own.squares - value * value};
        }
        return own;
    };
    const double* x = &values_[a * lines_];
    const double products = std::transform_reduce(x, x + lines_, &values_[b * lines_], 0.0);
    return correlation_of(overlap(present_[a], present_[b]), products, moments(a, b),
                          moments(b, a));
}

double Correlations::z_of(Correlation correlation) const {
    if (std::isnan(correlation.r)) return no_value;
    auto& lazy = scores_[correlation.lines];
    if (lazy.ready.load(std::memory_order_acquire) == nullptr) {
        std::call_once(lazy.made, [&] {
            lazy.table = std::make_unique<CorrelationScores>(correlation.lines);
            lazy.ready = lazy.table.get();
        });
    }
    return (*lazy.table)(correlation.r);
}

/// For each partner and then each gene. Taking away the gaps costs less than a product with a mask,
/// unless they are most of the table.
void Correlations::sum_over_lines_of(GeneRange genes, GeneRange partners,
                                     std::vector<double>& panel, Scratch::Sums& sums) const {
    sums.values.resize(genes.size() * partners.size());
    sums.squares.resize(sums.values.size());
    panel.resize(lines_ * panel_width);
    const bool has_gaps = gap_starts_[partners.begin] != gap_starts_[partners.end];
    for (std::size_t first = genes.begin; first < genes.end; first += panel_width) {
        const auto width = std::min(panel_width, genes.end - first);
        for (std::size_t line = 0; has_gaps && line < lines_; ++line) {
            for (std::size_t i = 0; i < width; ++i) {
                panel[line * panel_width + i] = values_[(first + i) * lines_ + line];
            }
        }
        for (auto partner = partners.begin; partner < partners.end; ++partner) {
            std::array<double, panel_width> lost{};
            std::array<double, panel_width> lost_squares{};
            for (const auto line : gaps_of(partner)) {
                const double* values = &panel[line * panel_width];
#pragma omp simd
                for (std::size_t i = 0; i < panel_width; ++i) {
                    lost[i] += values[i];
                    lost_squares[i] += values[i] * values[i];
                }
            }
            const auto start = (partner - partners.begin) * genes.size() + first - genes.begin;
            for (std::size_t i = 0; i < width; ++i) {
                sums.values[start + i] = sums_[first + i] - lost[i];
                sums.squares[start + i] = squares_[first + i] - lost_squares[i];
            }
        }
    }
}

void Correlations::add_scores(GeneRange rows, GeneRange columns, Scratch& scratch,
                              std::vector<double>& z) const {
    const auto height = static_cast<int>(rows.size());
    const auto width = static_cast<int>(columns.size());
    const auto depth = static_cast<int>(lines_);
    const double one = 1;
    const double zero = 0;
    scratch.products.resize(z.size());
    if (has_room_for_blas()) {
        dgemm_("T", "N", &width, &height, &depth, &one, &values_[columns.begin * lines_], &depth,
               &values_[rows.begin * lines_], &depth, &zero, scratch.products.data(), &width, 1, 1);
    } else {
        for (std::size_t i = 0; i < z.size(); ++i) {
            const double* x = &values_[(rows.begin + i / columns.size()) * lines_];
            const double* y = &values_[(columns.begin + i % columns.size()) * lines_];
            scratch.products[i] = std::transform_reduce(x, x + lines_, y, 0.0);
        }
    }
    sum_over_lines_of(rows, columns, scratch.panel, scratch.of_rows);
    sum_over_lines_of(columns, rows, scratch.panel, scratch.of_columns);
    std::vector<Correlation> row(columns.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = 0; j < columns.size(); ++j) {
            const auto across = i * columns.size() + j;
            const auto down = j * rows.size() + i;
            row[j] = correlation_of(
                overlap(present_[rows.begin + i], present_[columns.begin + j]),
                scratch.products[across],
                {scratch.of_rows.values[down], scratch.of_rows.squares[down]},
                {scratch.of_columns.values[across], scratch.of_columns.squares[across]});
        }
        for (std::size_t j = 0; j < columns.size(); ++j) z[i * columns.size() + j] += z_of(row[j]);
    }
}

}  // namespace tutti::discovery
