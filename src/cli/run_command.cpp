#include "cli/run_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/plan.hpp"
#include "cli/printing.hpp"
#include "cli/scan.hpp"
#include "tutti/core/text.hpp"
#include "tutti/results/output_folder.hpp"

namespace tutti {
namespace {

using Status = PointOutcome::Status;

void set_up(Workers& workers, const CommonArguments& common) {
    workers.set_threads(common.threads);
    if (workers.is_bound_to_one_core()) {
        warn(
            "each rank is bound to one core, which leaves others idle; give mpirun --bind-to none");
    }
}

std::string duration_text(double seconds) {
    if (seconds < 1) return "under a core-second";
    if (seconds < 600) return fmt::format("roughly {:.0f} core-seconds", seconds);
    return seconds < 7200 ? fmt::format("roughly {:.0f} core-minutes", seconds / 60)
                          : fmt::format("roughly {:.0f} core-hours", seconds / 3600);
}

std::string dry_run_answer(std::size_t points, double core_seconds, bool json) {
    if (json) return print_json({{"points", points}, {"estimated_core_seconds", core_seconds}});
    return fmt::format("All inputs are sound. {} would take {}.\n", counted(points, "point"),
                       duration_text(core_seconds));
}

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

class ScanRun {
public:
    ScanRun(Workers& workers, const RunArguments& arguments, Configuration configuration,
            const InputFile& file)
        : workers_(workers), arguments_(arguments), configuration_(std::move(configuration)) {
        auto given = configuration_.options;
        append(given, configuration_.point(0));
        common_ = invocation_of(command_named(configuration_.command), given).common;
        if (!common_.output) {
            throw InputError({file.name},
                             R"(a scan needs a folder; add output = "out", or give -o)");
        }
        common_.provenance.add_input("configuration", file);
        for (auto& option : common_.provenance.options) {
            if (std::ranges::count(configuration_.axes, option.first, &Axis::option) > 0) {
                option.second = "(scanned)";
            }
        }
        set_up(workers, common_);
        for (auto point = arguments.part - 1; point < configuration_.points();
             point += arguments.parts) {
            points_.push_back(point);
        }
    }

    std::string plan() {
        const auto outcomes = outcomes_of(ScanAction::plan);
        if (const auto failed = count(outcomes, Status::failed); failed > 0) {
            throw InputError(fmt::format("{} would fail:{}", counted(failed, "point"),
                                         list_points(points_, outcomes, Status::failed)));
        }
        double core_seconds = 0;
        for (const auto& outcome : outcomes) core_seconds += outcome.core_seconds;
        return dry_run_answer(points_.size(), core_seconds, common_.json);
    }

    std::string compute() {
        const OutputFolder folder(common_.output.value());
        const auto outcomes =
            outcomes_of(arguments_.merge ? ScanAction::collect : ScanAction::compute);
        if (count(outcomes, Status::missing) > 0) refuse_to_merge(outcomes, *arguments_.merge);
        const bool whole = arguments_.parts == 1;
        if (whole) {
            Results results{common_.provenance};
            results.tables.push_back(scan_table(configuration_, outcomes));
            folder.save(files_of(results), common_.provenance);
        }
        const auto failed = count(outcomes, Status::failed);
        const auto failures = list_points(points_, outcomes, Status::failed);
        if (failed > 0 && failed == points_.size() && whole) {
            throw InputError("every point failed:" + failures);
        }
        if (failed > 0) warn(fmt::format("{} failed:{}", counted(failed, "point"), failures));

        if (common_.json) return print_json({{"points", points_.size()}, {"failed", failed}});
        return fmt::format(
            "{} of {} done. {}\n", points_.size() - failed, counted(points_.size(), "point"),
            whole ? fmt::format("Wrote scan.tsv in {}; each point's own files are under points/.",
                                *common_.output)
                  : fmt::format("When all parts are, run this with --merge {}.", arguments_.parts));
    }

private:
    static std::size_t count(const std::vector<PointOutcome>& outcomes, Status status) {
        return std::ranges::count(outcomes, status, &PointOutcome::status);
    }

    std::vector<PointOutcome> outcomes_of(ScanAction action) {
        return run_points(workers_, configuration_, common_.output.value(), points_, action);
    }

    Workers& workers_;
    const RunArguments& arguments_;
    Configuration configuration_;
    CommonArguments common_;
    std::vector<std::size_t> points_;
};

Plan prepare_and_warn(InputCache& cache, const Invocation& invocation) {
    auto plan = invocation.plan(cache);
    for (const auto& warning : plan.warnings) warn(warning);
    return plan;
}

}  // namespace

std::string run(Workers& workers, const Invocation& invocation) {
    set_up(workers, invocation.common);
    InputCache cache;
    const auto product = execute(workers, prepare_and_warn(cache, invocation), invocation.common);
    return invocation.common.json ? product.json : product.summary;
}

std::string run(Workers& workers, const RunArguments& arguments) {
    const auto file = read_files(arguments.configuration).front();
    auto configuration = read_configuration(file);
    append(configuration.options, arguments.overrides);
    if (arguments.merge && arguments.parts > 1) {
        throw InputError("--merge takes all parts; leave out --part");
    }
    if (!configuration.axes.empty()) {
        ScanRun scan(workers, arguments, std::move(configuration), file);
        return arguments.dry_run ? scan.plan() : scan.compute();
    }

    if (arguments.merge || arguments.parts > 1) {
        throw InputError({file.name}, "has no [scan] to split or merge; add one");
    }
    const auto invocation = parse_at({file.name}, [&] {
        return invocation_of(command_named(configuration.command), configuration.options);
    });
    if (!arguments.dry_run) return run(workers, invocation);
    InputCache cache;
    return dry_run_answer(1, prepare_and_warn(cache, invocation).core_seconds,
                          invocation.common.json);
}

}  // namespace tutti
