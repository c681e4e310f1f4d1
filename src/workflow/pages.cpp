#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/core/text.hpp"
#include "output/report/page.hpp"
#include "output/report/plots.hpp"
#include "workflow/features.hpp"
#include "workflow/pages.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_points_drawn = 2000;
constexpr std::size_t most_values_drawn = 30;

/// The figure that the scan was most likely made for: an error or a probability that varies.
std::string main_figure(const TableView& points) {
    const auto& block = points.table().block;
    if (!block) return {};
    const auto appeal = [&](const std::string& name) {
        const bool varies = points.first(most_points_drawn).distinct(name).size() > 1;
        const bool scores = name.ends_with("best.average_error") ||
                            name.starts_with("probability.") || name == "average_error";
        return std::pair{varies, scores};
    };
    return std::ranges::max(block->headers, {}, appeal);
}

/// For each of an option's values, the figure's mean and range over the other options.
Svg spread_by(const TableView& points, const std::string& option, const std::string& figure) {
    auto values = points.distinct(option);
    values.resize(std::min(values.size(), most_values_drawn));
    Estimates spread{"mean, and range over the other options", {}, {}, {}};
    for (auto& value : values) {
        const auto figures = points.where(option, value).numbers(figure);
        spread.value.push_back(std::accumulate(figures.begin(), figures.end(), 0.0) /
                               static_cast<double>(figures.size()));
        spread.low.push_back(std::ranges::min(figures));
        spread.high.push_back(std::ranges::max(figures));
        value = fmt::format("{} = {}", option, std::filesystem::path(value).filename().string());
    }
    return interval_plot(values, {spread}, {}, {figure});
}

void show_scan(Page& page, const Results& results) {
    const TableView points(results, "scan");
    const auto figure = main_figure(points.where("status", "done"));
    auto columns = points.headers();
    const std::vector options(columns.begin() + 1, std::ranges::find(columns, "status"));
    std::erase_if(columns,
                  [&](const std::string& name) { return name == "message" || name == figure; });
    columns.insert(std::ranges::find(columns, "status"), figure);
    if (!figure.empty()) {
        const auto measured =
            points.where([&](const TableRow& row) { return !std::isnan(row.number(figure)); });
        page.section("What each option does");
        page.figure("scan",
                    flowed(mapped(options,
                                  [&](const std::string& option) {
                                      return spread_by(measured, option, figure);
                                  }),
                           0),
                    figure + " by the value of each scanned option.");
    }
    page.table_section("Points", "Each has a report of its own, in points/ under its number.",
                       points, columns);
    page.table_section("Failures and warnings", {}, points.where([](const TableRow& row) {
        return !row.text("message").empty();
    }),
                       {"point", "status", "message"});
}

void show_pipeline(Page& page, const Results& results) {
    page.section("Stages");
    for (const auto& stage : TableView(results, "stages")) {
        const auto line = page.paragraph({});
        line.say("a", stage.text("stage"),
                 {{"href", "./" + stage.text("folder") + "/report.html"}});
        line.write(": " + stage.text("answer"));
    }
    feature_named("extend").page.show(page, results);
}

/// That of the one command that was scanned, or those of a pipeline's stages.
std::string stage_methods(const RecordedOptions& option) {
    const auto& provenance = option.provenance();
    const auto stages = option("stages", provenance.command);
    std::vector<std::string> parts;
    for (const auto stage : split(stages, ",")) {
        if (const auto method = feature_named(stage).page.method) {
            parts.push_back(method(RecordedOptions(
                provenance, provenance.command == "run" ? fmt::format("{}.", stage) : "")));
        }
    }
    return joined(parts, " ");
}

void show_all_tables(Page& page, const Results& results) {
    for (const auto& table : results.tables) page.table_section(table.name, {}, TableView(table));
}

}  // namespace

PageKind page_for(const Results& results) {
    const auto& command = results.provenance.command;
    if (!TableView(results, "scan").empty()) return {"Scan", show_scan, stage_methods};
    if (command == "run") return {"From papers to a model", show_pipeline, stage_methods};
    for (const auto& feature : all_features()) {
        if (feature.name == command && feature.page.show != nullptr) return feature.page;
    }
    return {"Results", show_all_tables};
}

}  // namespace tutti
