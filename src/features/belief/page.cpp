#include <fmt/core.h>

#include "features/belief/page.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"

namespace tutti {
namespace {

using Look = Series::Look;

std::string model_name(const TableRow& row) {
    const auto features = row.text("features");
    return fmt::format("{}{}{}", row.text("model"), features.empty() ? "" : ", " + features,
                       row.is("refitted") ? "" : " (as built in)");
}

/// A line for each model that a table has rows for.
std::vector<Series> lines_by_model(const TableView& rows, const std::string& x,
                                   const std::string& y) {
    std::vector<Series> lines;
    for (const auto& row : rows) {
        if (const auto name = model_name(row); lines.empty() || lines.back().label != name) {
            const auto number = lines.size();
            lines.push_back({name,
                             {},
                             {},
                             palette.at(number % palette.size()),
                             number < palette.size() ? Look::line : Look::dashes});
        }
        lines.back().x.push_back(row.number(x));
        lines.back().y.push_back(row.number(y));
    }
    return lines;
}

Svg fitted_curves(const TableView& points) {
    const auto models = points.distinct("model");
    Chart chart{{.title = "mentions", .whole_numbers = true},
                {"share correct", 0, 1},
                {},
                {page_width / 3, 230}};
    const auto panels = mapped(points.distinct("source"), [&](const std::string& source) {
        const auto own = points.where("source", source);
        chart.title = source;
        chart.series = mapped(indices(models.size()), [&](std::size_t i) {
            const auto fit = own.where("model", models[i]);
            return Series{models[i], fit.numbers("mentions"), fit.numbers("belief"),
                          palette.at(i % palette.size()), Look::line};
        });
        const auto seen = own.where("model", models.front());
        chart.series.push_back(
            {"curated", seen.numbers("mentions"), seen.numbers("correct_share"), grey, Look::dots});
        return draw(chart);
    });
    return stacked(legend_of(chart), flowed(panels, page_width));
}

void show_evaluation(Page& page, const Results& results) {
    page.table_section("How well the models predict",
                       "By cross-validation. A higher AUPRC and a lower Brier score are better.",
                       TableView(results, "evaluation"));
    page.figure("precision_recall",
                draw_with_legend({{"recall", 0, 1},
                                  {.title = "precision", .high = 1},
                                  lines_by_model(TableView(results, "precision_recall"), "recall",
                                                 "precision")}),
                "Precision against recall, as the cut-off on belief falls.");
    Chart calibration{
        {"belief", 0, 1},
        {"share correct", 0, 1},
        lines_by_model(TableView(results, "calibration"), "mean_belief", "correct_share")};
    calibration.series.push_back({"perfect", {0, 1}, {0, 1}, grey.tint(0.5), Look::dashes});
    page.figure("calibration", draw_with_legend(calibration),
                "A calibrated model lies on the diagonal.");
}

void show_belief(Page& page, const Results& results) {
    if (!TableView(results, "evaluation").empty()) show_evaluation(page, results);
    page.table_section("Fitted parameters",
                       "The best values, and the means and intervals of their posteriors.",
                       TableView(results, "parameters"));
    if (const TableView points(results, "curves"); !points.empty()) {
        page.figure("curves", fitted_curves(points),
                    "Statements that only one source mentions: the share curated as correct, and "
                    "the fitted belief.");
    }
    page.table_section("Fits", "A lower negative log likelihood is a better fit.",
                       TableView(results, "fits"));
    page.table_section("Features", {}, TableView(results, "features"));
}

std::string belief_method(const RecordedOptions& /*option*/) {
    return "Belief models were fitted to curated statements, following Bachman et al. (Mol. "
           "Syst. Biol. 2023).";
}

}  // namespace

PageKind belief_page() {
    return {"Belief models", show_belief, belief_method};
}

}  // namespace tutti
