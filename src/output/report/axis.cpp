#include "output/report/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/core/text.hpp"

namespace tutti {
namespace {

/// The least of 1, 2 and 5 times a power of ten that is not below `rough`.
double round_step(double rough) {
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

}  // namespace

Scale::Scale(const AxisOptions& options, std::span<const double> values, double start, double end)
    : start_(start), end_(end) {
    std::vector<double> finite;
    std::ranges::copy_if(values, std::back_inserter(finite),
                         [](double value) { return std::isfinite(value); });
    if (finite.empty()) finite.push_back(0);
    const auto [least, most] = std::ranges::minmax(finite);
    low_ = options.low.value_or(least);
    high_ = options.high.value_or(most);
    if (high_ - low_ <= 1e-9 * std::abs(low_)) high_ = low_ + std::max(1.0, std::abs(low_));

    constexpr double least_spacing = 40;
    const double spaces = std::clamp(std::floor(std::abs(end - start) / least_spacing), 2.0, 7.0);
    const double step =
        std::max(round_step((high_ - low_) / spaces), options.whole_numbers ? 1.0 : 0.0);
    if (!options.low) low_ = step * std::floor(low_ / step);
    if (!options.high) high_ = step * std::ceil(high_ / step - 1e-9);
    const auto last = std::llround(std::floor(high_ / step + 1e-9));
    for (auto i = std::llround(std::ceil(low_ / step - 1e-9)); i <= last; ++i) {
        ticks_.push_back(step * static_cast<double>(i));
    }
}

double Scale::operator()(double value) const {
    return start_ + (end_ - start_) * (std::clamp(value, low_, high_) - low_) / (high_ - low_);
}

std::string short_number(double value) {
    if (value >= 1000 && value < 1e12) return with_commas(std::llround(value));
    return fmt::format("{:.4g}", value);
}

}  // namespace tutti
