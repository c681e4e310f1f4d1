#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "output/report/svg.hpp"

namespace tutti {

struct GraphLayout {
    struct Route {
        std::vector<Point>
            curve;  ///< as `Svg::curve` takes it; stops short, to leave room for a head
        Point tip;
    };

    Point size;
    std::vector<Point> centres;
    std::vector<Route> routes;
};

/// Graphviz's layered layout for boxes of these sizes. It sees no names, and needs no fonts.
GraphLayout lay_out(std::span<const Point> boxes,
                    std::span<const std::pair<std::size_t, std::size_t>> arcs);

}  // namespace tutti
