#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "output/report/axis.hpp"
#include "output/report/svg.hpp"
#include "output/table_view.hpp"

namespace tutti {

struct Series {
    enum class Look : std::uint8_t { line, dashes, dots, joined_dots };

    std::string label;  ///< for the legend; none if empty
    std::vector<double> x;
    std::vector<double> y;
    Colour colour = blue;
    Look look = Look::joined_dots;
    std::vector<double> low{};  ///< of a band around y
    std::vector<double> high{};
};

struct Chart {
    AxisOptions x;
    AxisOptions y;
    std::vector<Series> series;
    Point size{560, 300};
    std::string title{};
};

Svg draw(const Chart& chart);
Svg legend_of(const Chart& chart);
Svg draw_with_legend(const Chart& chart);

/// A horizontal bar for each label, with its value.
Svg bar_plot(const std::vector<std::string>& labels, const std::vector<double>& values);

/// Estimates with their intervals, one for each row of an `interval_plot`.
struct Estimates {
    std::string label;
    std::vector<double> value;
    std::vector<double> low;
    std::vector<double> high;
    Colour colour = blue;
    bool hollow = false;  ///< so that print without colour tells two sets apart
};

/// `goals` has a value, or no number, for each row; it may be empty.
Svg interval_plot(const std::vector<std::string>& labels, const std::vector<Estimates>& sets,
                  const std::vector<double>& goals, const AxisOptions& axis);

struct HeatMapLayout {
    std::vector<std::string> rows;
    std::vector<std::string> columns;  ///< not written where cells are too narrow
    Point cell{18, 18};
};

Svg heat_map(const HeatMapLayout& grid,
             const std::function<Paint(std::size_t row, std::size_t column)>& paint);

/// A bar for each of the highest values of a column.
Svg highest_bars(const TableView& rows, const std::string& label, const std::string& value);

}  // namespace tutti
