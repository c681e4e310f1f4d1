#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "output/report/svg.hpp"

namespace tutti {

/// A network to be drawn. The shapes and arrowheads are those of SBGN.
struct Diagram {
    enum class Shape : std::uint8_t { entity, process };
    enum class Head : std::uint8_t { none, arrow, bar, diamond };

    struct Node {
        std::string label;
        Shape shape = Shape::entity;
        Paint paint{white, grey};
    };

    struct Arc {
        std::size_t from;
        std::size_t to;
        Head head = Head::arrow;
        Paint paint{.stroke = grey, .width = 1.2};
        std::string label{};
    };

    std::vector<Node> nodes;
    std::vector<Arc> arcs;

    /// The node of this label, which is added if there is none.
    std::size_t node(const std::string& label);
};

/// Graphviz places the nodes and routes the arcs, from top to bottom.
Svg draw(const Diagram& diagram);

}  // namespace tutti
