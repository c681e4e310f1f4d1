#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/mutex/page.hpp"
#include "output/report/diagram.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_groups_drawn = 10;
constexpr std::size_t most_edges_drawn = 90;

struct AlterationKind {
    char letter;
    const char* name;
    Colour colour;
};

constexpr std::array<AlterationKind, 5> alteration_kinds{{{'M', "mutated", green},
                                                          {'A', "amplified", vermilion},
                                                          {'D', "deleted", blue},
                                                          {'B', "mutated and amplified", orange},
                                                          {'E', "mutated and deleted", purple}}};

/// Samples are sorted so that each gene's alterations lie together, which shows how little they
/// overlap.
Svg group_oncoprint(const TableRow& group, const TableView& genes) {
    const auto letters = genes.texts("alterations");
    const auto samples = std::ranges::min(letters, {}, &std::string::size).size();
    const auto sort_keys = mapped(indices(samples), [&](std::size_t sample) {
        std::string altered;
        std::string kinds;
        for (const auto& row : letters) {
            altered += row[sample] == '.' ? '1' : '0';
            kinds += row[sample];
        }
        return altered + kinds;
    });
    auto order = indices(samples);
    std::ranges::sort(order, {},
                      [&](std::size_t sample) -> const std::string& { return sort_keys[sample]; });

    constexpr Point origin{150, 28};
    constexpr double pitch = 18;
    const double width =
        (page_width - origin.x - 10) / static_cast<double>(std::max<std::size_t>(samples, 1));
    Svg svg({page_width, origin.y + pitch * static_cast<double>(genes.size()) + 6});
    svg.text({8, 14}, fmt::format("Group {}: score {}", group.text("group"), group.text("score")),
             {.bold = true});
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        const double top = origin.y + pitch * static_cast<double>(gene);
        const auto stretch = [&](std::size_t first, std::size_t end, const Paint& paint) {
            svg.box({origin.x + width * static_cast<double>(first), top},
                    {width * static_cast<double>(end - first), pitch - 3}, paint);
        };
        svg.text({origin.x - 8, top + 7}, shortened(genes[gene].text("gene"), 18),
                 {TextStyle::Anchor::end});
        stretch(0, samples, {grey.tint(0.12)});
        for (const auto& kind : alteration_kinds) {
            for (const auto& [first, end] : spans_where(samples, [&](std::size_t i) {
                     return letters[gene][order[i]] == kind.letter;
                 })) {
                stretch(first, end,
                        {.fill = kind.colour,
                         .tip = fmt::format("{} {}", counted(end - first, "sample"), kind.name)});
            }
        }
    }
    return svg;
}

Svg oncoprint(const TableView& groups, const TableView& genes) {
    std::vector<Svg> parts;
    parts.push_back(legend(mapped(alteration_kinds, [](const AlterationKind& kind) {
        return LegendEntry{kind.name, {kind.colour}};
    })));
    for (const auto& group : groups) {
        if (const auto own = genes.where("group", group.text("group")); !own.empty()) {
            parts.push_back(group_oncoprint(group, own));
        }
    }
    return flowed(parts, 0);
}

Svg group_network(const TableView& edges, const std::vector<std::string>& members) {
    const Paint curated{.stroke = grey, .width = 1.2};
    const Paint read{.stroke = vermilion, .width = 1.8, .dashed = true};
    const Paint member{sky.tint(0.3), blue};
    Diagram diagram;
    for (const auto& edge : edges) {
        const Diagram::Arc arc{diagram.node(edge.text("source")), diagram.node(edge.text("target")),
                               Diagram::Head::diamond, edge.is("curated") ? curated : read};
        const auto is_same = [&](const Diagram::Arc& other) {
            return other.from == arc.from && other.to == arc.to;
        };
        if (std::ranges::none_of(diagram.arcs, is_same)) diagram.arcs.push_back(arc);
    }
    for (const auto& gene : members) diagram.nodes[diagram.node(gene)].paint = member;
    return stacked(
        legend({{"group member", member}, {"curated edge", curated}, {"read edge", read}}),
        draw(diagram));
}

void show_mutex(Page& page, const Results& results) {
    const TableView networks(results, "networks");
    const auto of_main_network = [&](std::string_view table) {
        return TableView(results, table).where("network", networks[0].text("network"));
    };
    const auto reported = of_main_network("reported_groups");
    if (!reported.empty()) {
        page.section(
            "Mutually exclusive groups",
            "A lower score is stronger evidence that a group's genes are seldom altered together.");
        page.figure("oncoprint",
                    oncoprint(reported.first(most_groups_drawn), of_main_network("oncoprint")),
                    "Each column is a sample, sorted anew for each of the first groups.");
        page.table(reported, {"group", "members", "score", "coverage", "targets"});
    }
    if (const auto edges = of_main_network("group_edges"); !edges.empty()) {
        page.section("Their network");
        auto members = of_main_network("oncoprint").distinct("gene");
        members.resize(std::min(members.size(), most_edges_drawn));
        page.figure(
            "groups", group_network(edges.first(most_edges_drawn), members),
            "The edges that lead from the groups' members to their common targets. A diamond marks "
            "the target; the network does not say whether it is activated or inhibited.");
    }
    page.table_section("Drivers that only reading finds", {}, TableView(results, "read_drivers"));
    if (networks.size() > 1) page.table_section("The networks compared", {}, networks);
    const auto selected = of_main_network("groups").where("selected", "yes").size();
    page.table_section(
        "All groups",
        fmt::format("One for each seed gene, the best first. Of the {} selected here, {} "
                    "are reported above; the others repeat one of those or lie within it.",
                    counted(selected, "group"), reported.size()),
        TableView(results, "groups"));
    page.table_section("False discoveries",
                       "What each cut-off would select, as estimated from random runs.",
                       TableView(results, "fdr_guide"));
}

std::string mutex_method(const RecordedOptions& option) {
    return fmt::format(
        "Groups of mutually exclusive alterations were sought with Mutex (Babur et al., Genome "
        "Biology 2015), and their p-values corrected on {} permutations.",
        option("permutations"));
}

}  // namespace

PageKind mutex_page() {
    return {"Mutually exclusive alterations", show_mutex, mutex_method};
}

}  // namespace tutti
