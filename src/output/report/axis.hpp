#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tutti {

/// What an axis of a plot shows. Ends that are not given follow from the values.
struct AxisOptions {
    std::string title{};
    std::optional<double> low{};
    std::optional<double> high{};
    bool whole_numbers = false;
};

/// Turns values into positions between two ends, and chooses round values to mark.
class Scale {
public:
    /// Values that are no numbers are passed over.
    Scale(const AxisOptions& options, std::span<const double> values, double start, double end);

    double operator()(double value) const;
    const std::vector<double>& ticks() const { return ticks_; }

private:
    double low_ = 0;
    double high_ = 1;
    double start_;
    double end_;
    std::vector<double> ticks_;
};

/// "0.25", "12,000" or "1e-06".
std::string short_number(double value);

}  // namespace tutti
