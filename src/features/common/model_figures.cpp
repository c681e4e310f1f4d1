#include "features/common/model_figures.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/core/text.hpp"
#include "engine/protocol.hpp"
#include "output/report/diagram.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_nodes = 36;
constexpr std::size_t most_arcs = 90;

Series course_of(const TableView& points, const std::string& name) {
    const bool before = name == "before";
    return {name,
            points.numbers("step"),
            points.numbers("mean"),
            before ? grey : blue,
            before ? Series::Look::dashes : Series::Look::line,
            points.numbers("low"),
            points.numbers("high")};
}

bool is_added(const TableRow& edge) {
    return edge.is("added");
}

/// The ends of the added edges, else the best-connected element; then their neighbours, ring by
/// ring.
std::set<std::string> nodes_worth_drawing(const TableView& edges) {
    std::map<std::string, std::vector<std::string>> neighbours;
    std::vector<std::string> queue;
    for (const auto& edge : edges) {
        neighbours[edge.text("regulator")].push_back(edge.text("target"));
        neighbours[edge.text("target")].push_back(edge.text("regulator"));
        if (is_added(edge)) append(queue, std::array{edge.text("regulator"), edge.text("target")});
    }
    if (neighbours.size() <= most_nodes) {
        queue = mapped(neighbours, [](const auto& entry) { return entry.first; });
    } else if (queue.empty()) {
        queue = {std::ranges::max_element(neighbours, {}, [](const auto& entry) {
                     return entry.second.size();
                 })->first};
    }
    std::set<std::string> chosen;
    for (std::size_t i = 0; i < queue.size() && chosen.size() < most_nodes; ++i) {
        if (chosen.insert(queue[i]).second) append(queue, neighbours[queue[i]]);
    }
    return chosen;
}

}  // namespace

Estimates probabilities_in(const TableView& properties, const std::string& ending,
                           std::string label) {
    return {std::move(label), properties.numbers("probability" + ending),
            properties.numbers("low" + ending), properties.numbers("high" + ending)};
}

void show_probabilities(Page& page, const TableView& properties, const std::vector<Estimates>& sets,
                        std::string_view caption) {
    page.figure("properties",
                interval_plot(properties.texts("name"), sets, properties.numbers("goal"),
                              {"probability", 0, 1}),
                caption);
}

Svg course_panels(const TableView& points) {
    Chart chart{.x = {.title = "step", .whole_numbers = true},
                .y = {.low = 0, .whole_numbers = true},
                .series = {},
                .size = {page_width / 4, 150}};
    const auto panels = mapped(points.distinct("panel"), [&](const std::string& name) {
        const auto own = points.where("panel", name);
        chart.title = name;
        chart.x.high = own[own.size() - 1].number("step");
        chart.y.high = own[0].number("top_level");
        chart.series = mapped(own.distinct("series"), [&](const std::string& series) {
            return course_of(own.where("series", series), series);
        });
        return draw(chart);
    });
    chart.series = mapped(points.distinct("series"), [&](const std::string& series) {
        return course_of(points.first(0), series);
    });
    return stacked(legend_of(chart), flowed(panels, page_width));
}

void show_network(Page& page, const TableView& edges) {
    const auto nodes = nodes_worth_drawing(edges);
    const auto drawn = edges
                           .where([&](const TableRow& edge) {
                               return nodes.contains(edge.text("regulator")) &&
                                      nodes.contains(edge.text("target"));
                           })
                           .highest_first(is_added)
                           .first(most_arcs);

    const Paint known{.stroke = grey, .width = 1.2};
    const Paint added{.stroke = vermilion, .width = 2.6};
    const Paint newcomer{vermilion.tint(0.15), vermilion};
    Diagram diagram;
    for (const auto& edge : drawn) {
        const auto end = [&](const std::string& column) {
            const auto node = diagram.node(edge.text(column));
            if (edge.is(column + "_is_new")) diagram.nodes[node].paint = newcomer;
            return node;
        };
        diagram.arcs.push_back(
            {end("regulator"), end("target"),
             edge.text("sign") == "positive" ? Diagram::Head::arrow : Diagram::Head::bar,
             is_added(edge) ? added : known});
    }
    std::vector<LegendEntry> entries;
    if (is_added(drawn[0])) {
        entries = {{"in the baseline", known}, {"added edge", added}, {"added element", newcomer}};
    }
    page.figure("network", stacked(legend(entries), draw(diagram)),
                "An arrow activates, and a bar inhibits." +
                    (drawn.size() == edges.size()
                         ? ""
                         : fmt::format(" Drawn are {} of {}, around {}.", drawn.size(),
                                       counted(edges.size(), "edge"),
                                       is_added(drawn[0]) ? "the added ones"
                                                          : "the best-connected element")));
}

std::string simulation_method(const RecordedOptions& option) {
    const auto scheme = option("scheme");
    const auto known = std::ranges::find(scheme_names, lower_case(scheme)) - scheme_names.begin();
    if (known == std::ssize(scheme_names)) return "The update scheme was scanned.";
    return fmt::format("Runs used the {}update scheme '{}', in which {}.",
                       Scheme(known) == Scheme::ra ? "asynchronous " : "", scheme,
                       meaning_of_a_step(Scheme(known)));
}

std::string checking_method(const RecordedOptions& option) {
    const auto test = option("test");
    return "Properties were stated as settled levels or in bounded linear temporal logic, and "
           "measured by statistical "
           "model checking " +
           (test.empty() ? std::string("on a fixed number of runs, with 95% Wilson intervals. ")
                         : fmt::format("with the test {}. ", test));
}

void list_probabilities(Page& page, const TableView& properties) {
    page.table(properties, {"name", "formula", "scenario", "perturbations", "start", "goal",
                            "probability", "low", "high", "runs", "verdict"});
}

}  // namespace tutti
