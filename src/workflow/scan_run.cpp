#include "workflow/scan_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/printing.hpp"
#include "output/output_folder.hpp"
#include "output/table_view.hpp"
#include "workflow/pages.hpp"

namespace tutti {
namespace {

using Status = PointOutcome::Status;

/// Lines such as "point 3: the reason", for the first few points with this status.
std::string list_points(const std::vector<std::size_t>& points,
                        const std::vector<PointOutcome>& outcomes, Status status) {
    constexpr std::size_t most_listed = 10;
    std::string lines;
    for (std::size_t i = 0, listed = 0; i < points.size() && listed < most_listed; ++i) {
        if (outcomes[i].status != status) continue;
        lines += fmt::format("\n  point {}: {}", points[i] + 1, outcomes[i].message);
        ++listed;
    }
    return lines;
}

/// Names the parts that have missing points.
[[noreturn]] void refuse_to_merge(const std::vector<PointOutcome>& outcomes, std::size_t parts) {
    auto missing = indices(outcomes.size());
    std::erase_if(missing, [&](std::size_t i) { return outcomes[i].status != Status::missing; });
    auto absent_parts = mapped(missing, [&](std::size_t point) { return point % parts + 1; });
    sort_unique(absent_parts);
    const auto names = mapped(
        absent_parts, [&](std::size_t part) { return fmt::format("--part {}/{}", part, parts); });
    throw InputError(fmt::format("cannot merge with {} missing; first run {}{}",
                                 counted(missing.size(), "point"),
                                 shortened(joined(names, ", "), 400),
                                 list_points(indices(outcomes.size()), outcomes, Status::missing)));
}

std::size_t count(const std::vector<PointOutcome>& outcomes, Status status) {
    return std::ranges::count(outcomes, status, &PointOutcome::status);
}

/// A sentence on the best point, if the points have errors.
std::string least_error(const Configuration& configuration, const TableView& points) {
    for (const auto* error : {"extend.best.average_error", "best.average_error", "average_error"}) {
        if (!points.has(error)) continue;
        const auto best =
            points.highest_first([&](const TableRow& row) { return -row.number(error); })[0];
        const auto values = mapped(configuration.axes, [&](const Axis& axis) {
            return fmt::format("{} = {}", axis.option, best.text(axis.option));
        });
        return fmt::format(" None has a lower average error than point {} ({}), with {:.3f}.",
                           best.text("point"), joined(values, ", "), best.number(error));
    }
    return {};
}

Results scan_results(const Configuration& configuration, Provenance provenance,
                     const std::vector<PointOutcome>& outcomes) {
    for (const auto& axis : configuration.axes) {
        for (auto& [key, value] : provenance.options) {
            if (key == axis.option || key.ends_with('.' + axis.option)) value = "(scanned)";
        }
    }
    Results results{std::move(provenance)};
    results.tables.push_back(scan_table(configuration, outcomes));
    results.answer =
        fmt::format("{} of {} gave a result.{}", with_commas(count(outcomes, Status::done)),
                    counted(outcomes.size(), "point"),
                    least_error(configuration, TableView(results.tables.back())));
    return results;
}

}  // namespace

OutputFolder overview_folder(const CommonArguments& common) {
    auto provenance = common.provenance;
    provenance.command = "run";
    return {common.output.value(), provenance, replacing_in_pipeline(common)};
}

std::vector<std::size_t> points_of(const RunArguments& arguments,
                                   const Configuration& configuration) {
    std::vector<std::size_t> points;
    for (auto point = arguments.part_number - 1; point < configuration.points();
         point += arguments.parts) {
        points.push_back(point);
    }
    return points;
}

double plan_scan(Workers& workers, const RunArguments& arguments,
                 const Configuration& configuration, const CommonArguments& common) {
    const auto points = points_of(arguments, configuration);
    const auto outcomes =
        run_points(workers, configuration, common.output.value(), points, RunAction::plan);
    if (const auto failed = count(outcomes, Status::failed); failed > 0) {
        throw InputError(fmt::format("{} would fail:{}", counted(failed, "point"),
                                     list_points(points, outcomes, Status::failed)));
    }
    double core_seconds = 0;
    for (const auto& outcome : outcomes) core_seconds += outcome.core_seconds;
    return core_seconds;
}

Product run_scan(Workers& workers, const RunArguments& arguments,
                 const Configuration& configuration, const CommonArguments& common) {
    const auto points = points_of(arguments, configuration);
    const auto outcomes = run_points(workers, configuration, *common.output, points,
                                     arguments.merge ? RunAction::collect : RunAction::compute);
    if (count(outcomes, Status::missing) > 0) refuse_to_merge(outcomes, arguments.merge.value());
    const bool whole = arguments.parts == 1;
    if (whole) {
        auto results = scan_results(configuration, common.provenance, outcomes);
        Pipeline(configuration, *common.output).remove_left_overs();
        warn_of(workers,
                save_results(overview_folder(common), results, page_for(results), common).warnings);
    }
    const auto failed = count(outcomes, Status::failed);
    const auto failures = list_points(points, outcomes, Status::failed);
    if (failed > 0 && failed == points.size() && whole) {
        throw InputError("every point failed:" + failures);
    }
    if (failed > 0) {
        workers.progress().warn(fmt::format("{} failed:{}", counted(failed, "point"), failures));
    }

    const auto next =
        whole
            ? fmt::format(
                  "Wrote scan.tsv and report.html in {}; each point's own files are under points/.",
                  *common.output)
            : fmt::format("When all parts are, run this with --merge {}.", arguments.parts);
    return {fmt::format("{} of {} done. {}\n", points.size() - failed,
                        counted(points.size(), "point"), next),
            Json{{"points", points.size()}, {"failed", failed}}};
}

}  // namespace tutti
