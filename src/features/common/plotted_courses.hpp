#pragma once

#include <string>
#include <vector>

#include "engine/simulation.hpp"
#include "output/results.hpp"

namespace tutti {

/// One point of a time course that a report draws.
struct PlottedPoint {
    std::string panel;
    const char* series;
    int top_level;
    Row step;
    MeanLevel level;
};

ResultTable course_table(const std::vector<PlottedPoint>& points);

}  // namespace tutti
