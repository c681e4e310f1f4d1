#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/codependency/page.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

/// The share explained among all pairs at or above each strength, since strong pairs are few.
Series share_from(const TableView& bins, const std::string& column, std::string label,
                  Colour colour, Series::Look look) {
    constexpr double fewest_pairs = 20;
    Series series{std::move(label), {}, {}, colour, look};
    double pairs = 0;
    double explained = 0;
    for (const auto& bin :
         bins.highest_first([](const TableRow& row) { return row.number("z_low"); })) {
        pairs += bin.number("pairs");
        explained += bin.number(column);
        if (pairs < fewest_pairs) continue;
        series.x.push_back(bin.number("z_low"));
        series.y.push_back(100 * explained / pairs);
    }
    return series;
}

void show_codependency(Page& page, const Results& results) {
    const TableView bins(results, "explained");
    page.section("What the network explains");
    page.figure(
        "explained",
        draw_with_legend(
            {{"least strength of co-dependency, |z|", 0},
             {"pairs explained (%)", 0},
             {share_from(bins, "explained", "all statements", blue, Series::Look::joined_dots),
              share_from(bins, "by_databases", "databases alone", vermilion, Series::Look::line),
              share_from(bins, "by_shuffled", "shuffled network", grey, Series::Look::dashes)}}),
        "Of the gene pairs at least this strongly co-dependent, the share that a direct edge, a "
        "family or a parent's edge explains.");
    page.table(bins, {"z_low", "z_high", "pairs", "direct", "family", "parent_link",
                      "share_explained", "share_by_databases", "share_by_shuffled"});
    page.table_section("Significant pairs",
                       "With the network as a prior, only the pairs that it joins are tested.",
                       TableView(results, "corrections"));
    page.table_section("The strongest pairs", {}, TableView(results, "pairs"));
}

std::string codependency_method(const RecordedOptions& /*option*/) {
    return "Gene effects were correlated over cell lines, combined across screens by "
           "Stouffer's method and explained by the network, following Bachman et al. (Mol. "
           "Syst. Biol. 2023).";
}

}  // namespace

PageKind codependency_page() {
    return {"Gene co-dependency", show_codependency, codependency_method};
}

}  // namespace tutti
