#pragma once

#include <string_view>

#include "output/report/page.hpp"
#include "output/report/plots.hpp"
#include "output/report/report.hpp"

namespace tutti {

/// From the columns probability, low and high, each with this ending.
Estimates probabilities_in(const TableView& properties, const std::string& ending,
                           std::string label);

/// A figure of properties' probabilities beside their goals.
void show_probabilities(Page& page, const TableView& properties, const std::vector<Estimates>& sets,
                        std::string_view caption);

/// As many properties as that figure has room for.
inline constexpr std::size_t most_properties_drawn = 40;

/// A small chart for each panel of the table `plotted_courses`.
Svg course_panels(const TableView& points);

/// A figure of the table `network` or, if it is too large to read, of its most telling part.
void show_network(Page& page, const TableView& edges);

/// A table of the probabilities of properties.
void list_probabilities(Page& page, const TableView& properties);

// Sentences of a methods paragraph.
std::string simulation_method(const RecordedOptions& option);
std::string checking_method(const RecordedOptions& option);

}  // namespace tutti
