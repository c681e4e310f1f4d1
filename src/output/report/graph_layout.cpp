#include "output/report/graph_layout.hpp"

#include <fmt/core.h>
#include <gvc.h>

#include <array>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "base/core/collections.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the plug-in's own name
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace tutti {
namespace {

constexpr double points_per_inch = 72;
constexpr double margin = 8;

/// With the one plug-in linked in, since looking for the others takes longer than a small job.
GVC_t* context() {
    static const std::array<lt_symlist_t, 2> plug_ins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library},
         {nullptr, nullptr}}};
    static auto* const made = gvContextPlugins(plug_ins.data(), /*demand_loading=*/0);
    return made;
}

std::string description(std::span<const Point> boxes,
                        std::span<const std::pair<std::size_t, std::size_t>> arcs) {
    // The limits bound the time that dense networks take.
    std::string text =
        R"(digraph { nodesep=0.2 ranksep=0.36 nslimit=4 mclimit=0.5 node [shape=box label="" fixedsize=true] edge [arrowsize=0.8] )";
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        text += fmt::format("{} [width={:.3f} height={:.3f}] ", i, boxes[i].x / points_per_inch,
                            boxes[i].y / points_per_inch);
    }
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        text += fmt::format("{} -> {} [key={}] ", arcs[i].first, arcs[i].second, i);
    }
    return text + '}';
}

}  // namespace

GraphLayout lay_out(std::span<const Point> boxes,
                    std::span<const std::pair<std::size_t, std::size_t>> arcs) {
    // Graphviz keeps its state in globals.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    auto* const graphviz = context();
    agseterr(AGMAX);
    const auto release = [&](Agraph_t* done) {
        gvFreeLayout(graphviz, done);
        agclose(done);
    };
    const std::unique_ptr<Agraph_t, decltype(release)> graph(
        agmemread(description(boxes, arcs).c_str()), release);
    if (!graph || gvLayout(graphviz, graph.get(), "dot") != 0) {
        throw std::runtime_error("Graphviz could not lay out a network");
    }

    const auto extent = GD_bb(graph.get()).UR;
    const auto placed = [&](pointf point) {
        return Point{point.x + margin, extent.y - point.y + margin};
    };
    const auto nodes = mapped(indices(boxes.size()), [&](std::size_t i) {
        return agnode(graph.get(), std::to_string(i).data(), 0);
    });
    GraphLayout layout{{extent.x + 2 * margin, extent.y + 2 * margin},
                       mapped(nodes, [&](Agnode_t* node) { return placed(ND_coord(node)); }),
                       {}};
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        const auto [from, to] = arcs[i];
        const auto* route =
            ED_spl(agedge(graph.get(), nodes[from], nodes[to], std::to_string(i).data(), 0));
        // Now and then Graphviz finds no route.
        if (route == nullptr || route->list->eflag == 0) {
            const auto start = layout.centres[from];
            const auto end = layout.centres[to];
            layout.routes.push_back({{start, start, start, (start + end) * 0.5}, end});
            continue;
        }
        layout.routes.push_back({mapped(std::span(route->list->list, route->list->size), placed),
                                 placed(route->list->ep)});
    }
    return layout;
}

}  // namespace tutti
