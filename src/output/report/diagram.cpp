#include "output/report/diagram.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "output/report/graph_layout.hpp"

namespace tutti {
namespace {

using Head = Diagram::Head;

std::string label_of(const Diagram::Node& node) {
    return shortened(node.label, 26);
}

Point node_size(const Diagram::Node& node) {
    if (node.label.empty()) {
        return node.shape == Diagram::Shape::process ? Point{14, 14} : Point{34, 20};
    }
    return {text_width(label_of(node)) + 14, 22};
}

void draw_arc(Svg& svg, const Diagram::Arc& arc, const GraphLayout::Route& route) {
    const auto base = route.curve.back();
    const auto gap = route.tip - base;
    const auto along = gap * (1 / std::max(std::hypot(gap.x, gap.y), 1e-6));
    const Point aside{-along.y, along.x};
    const auto tip = route.tip;
    auto solid = arc.paint;
    solid.dashed = false;
    svg.curve(route.curve, arc.paint);
    switch (arc.head) {
        case Head::none:
            svg.line({base, tip}, solid);
            break;
        case Head::arrow:
            svg.polygon({tip, base + aside * 4, base - aside * 4}, {arc.paint.stroke});
            break;
        case Head::bar:
            svg.line({base, tip - along * 3}, solid);
            solid.width += 0.8;
            svg.line({tip - along * 3 + aside * 6, tip - along * 3 - aside * 6}, solid);
            break;
        case Head::diamond:
            solid.fill = white;
            svg.polygon(
                {tip, tip - along * 5 + aside * 4, tip - along * 10, tip - along * 5 - aside * 4},
                solid);
            break;
    }
    if (!arc.label.empty()) {
        svg.text((route.curve.front() + base) * 0.5 + Point{3, 0}, shortened(arc.label, 8),
                 {.size = 9});
    }
}

}  // namespace

std::size_t Diagram::node(const std::string& label) {
    const auto place = std::ranges::find(nodes, label, &Node::label) - nodes.begin();
    if (place == std::ssize(nodes)) nodes.push_back({label});
    return place;
}

Svg draw(const Diagram& diagram) {
    const auto sizes = mapped(diagram.nodes, node_size);
    const auto layout = lay_out(sizes, mapped(diagram.arcs, [](const Diagram::Arc& arc) {
                                    return std::pair{arc.from, arc.to};
                                }));
    Svg svg(layout.size);
    for (std::size_t i = 0; i < diagram.arcs.size(); ++i) {
        draw_arc(svg, diagram.arcs[i], layout.routes[i]);
    }
    for (std::size_t i = 0; i < diagram.nodes.size(); ++i) {
        const auto& node = diagram.nodes[i];
        svg.box(layout.centres[i] - sizes[i] * 0.5, sizes[i], node.paint,
                node.shape == Diagram::Shape::entity ? 7 : 0);
        if (!node.label.empty()) {
            svg.text(layout.centres[i], label_of(node), {TextStyle::Anchor::middle});
        }
    }
    return svg;
}

}  // namespace tutti
