#include "workflow/run_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/plan.hpp"
#include "features/common/printing.hpp"
#include "output/hdf5_image.hpp"
#include "workflow/features.hpp"
#include "workflow/scan_run.hpp"

namespace tutti {
namespace {

std::string duration_text(double seconds) {
    if (seconds < 1) return "under a core-second";
    if (seconds < 600) return fmt::format("roughly {:.0f} core-seconds", seconds);
    return seconds < 7200 ? fmt::format("roughly {:.0f} core-minutes", seconds / 60)
                          : fmt::format("roughly {:.0f} core-hours", seconds / 3600);
}

Product dry_run_answer(std::size_t points, double core_seconds,
                       std::span<const StageOutcome> stages = {}) {
    std::vector<std::string> unchecked;
    for (const auto& stage : stages) {
        if (stage.status == StageOutcome::Status::waiting) unchecked.push_back(stage.name);
    }
    return {unchecked.empty() ? fmt::format("All inputs are sound. {} would take {}.\n",
                                            counted(points, "point"), duration_text(core_seconds))
                              : fmt::format("All options are sound, and the next stage would take "
                                            "{}. The inputs of {} are not made yet.\n",
                                            duration_text(core_seconds), joined(unchecked, ", ")),
            Json{{"points", points},
                 {"estimated_core_seconds", core_seconds},
                 {"unchecked_stages", unchecked}}};
}

Result result_of(const Product& product, const CommonArguments& common) {
    return {.summary = product.summary,
            .json = print_json(product.json),
            .json_was_asked_for = common.json,
            .warnings = product.warnings};
}

/// With the tables and the report of the first page.
Result finished_result(const Product& product, const CommonArguments& common) {
    auto result = result_of(product, common);
    result.folder = common.output.value();
    auto overview = read_results(result.folder / "results.h5");
    result.answer = std::move(overview.answer);
    result.tables = std::move(overview.tables);
    result.report = saved_report(result.folder);
    return result;
}

std::string pipeline_summary(std::span<const StageOutcome> stages,
                             const std::filesystem::path& output) {
    std::string text;
    for (const auto& [name, status, run, core_seconds, warnings, inputs] : stages) {
        text +=
            fmt::format("{}{}: {}\n", name,
                        status == StageOutcome::Status::reused ? " (unchanged)" : "", run.answer);
    }
    const auto extension = std::ranges::find(stages, "extend", &StageOutcome::name);
    if (extension != stages.end()) {
        text += extension->run.summary.substr(extension->run.answer.size() + 1);
    }
    return with_notes(text, warnings_of(stages)) +
           fmt::format("\nOpen {}.\n", (output / "report.html").string());
}

CommonArguments common_arguments(const Configuration& configuration, const InputFile& file) {
    auto common = Pipeline(configuration, {}).common();
    if (!common.output) {
        throw InputError({file.name}, R"(this needs a folder; add output = "out", or give -o)");
    }
    common.provenance = parse_at(
        {file.name}, [&] { return Pipeline(configuration, *common.output, 0).checked_options(); });
    common.provenance.add_input("configuration", file);
    common.shown_from = {configuration.folder, *common.output};
    return common;
}

Result run_stages(Workers& workers, const RunArguments& arguments,
                  const Configuration& configuration, const CommonArguments& common) {
    overview_folder(common).check(
        result_files("scan.tsv scan.svg front.svg network.svg properties.svg time_courses.svg"));
    if (!arguments.dry_run) make_writable_folder(common.output.value());
    if (!start_job(workers, common, arguments.part.value_or(""))) return {};
    InputCache cache;
    auto stages =
        Pipeline(configuration, common.output.value())
            .run(workers, cache, arguments.dry_run ? RunAction::plan : RunAction::compute);
    double core_seconds = 0;
    for (const auto& stage : stages) {
        if (stage.status != StageOutcome::Status::reused) {
            warn_of(workers, stage.warnings);
        }
        if (!stage.is_done()) core_seconds += stage.core_seconds;
    }
    const bool scanning = !configuration.axes.empty();
    if (!arguments.dry_run) {
        const auto product = scanning ? run_scan(workers, arguments, configuration, common)
                                      : Product{pipeline_summary(stages, *common.output),
                                                json_of(stages),
                                                {},
                                                {},
                                                warnings_of(stages)};
        return arguments.parts > 1 ? result_of(product, common) : finished_result(product, common);
    }
    const bool points_can_start = scanning && std::ranges::all_of(stages, &StageOutcome::is_done);
    if (points_can_start) core_seconds += plan_scan(workers, arguments, configuration, common);
    for (const auto& later :
         std::span(configuration.stages).subspan(stages.size() + (points_can_start ? 1 : 0))) {
        stages.push_back({later});
    }
    return result_of(
        dry_run_answer(points_of(arguments, configuration).size(), core_seconds, stages), common);
}

Result run_file(Workers& workers, const RunArguments& arguments) {
    auto file = read_files(arguments.configuration).front();
    file.encoding = arguments.common.encoding;
    auto configuration = read_configuration(file);
    append(configuration.options, arguments.overrides);
    if (arguments.merge && arguments.parts > 1) {
        throw InputError("--merge takes all parts; leave out --part");
    }
    if (configuration.axes.empty() && (arguments.merge || arguments.parts > 1)) {
        throw InputError({file.name}, "has no [scan] to split or merge; add one");
    }
    if (configuration.is_pipeline || !configuration.axes.empty()) {
        return run_stages(workers, arguments, configuration, common_arguments(configuration, file));
    }
    auto invocation = parse_at({file.name}, [&] {
        return invocation_of(feature_named(configuration.stages.front()), configuration.options);
    });
    invocation.common.shown_from = {configuration.folder, invocation.common.output.value_or(".")};
    if (!arguments.dry_run) return run_invocation(workers, invocation);
    InputCache cache;
    const auto plan = invocation.plan(cache);
    warn_of(workers, plan.warnings);
    check_folder(plan);
    return result_of(dry_run_answer(1, plan.core_seconds), invocation.common);
}

}  // namespace

Result run_configuration(const Context& context, const std::vector<GivenOption>& given) {
    std::vector jobs{scan_job_kind()};
    for (const auto& feature : all_features()) append(jobs, feature.jobs);
    return run_in_context(context, jobs, given,
                          [](Workers& workers, const std::vector<GivenOption>& options) {
                              return run_file(workers, run_arguments_of(options));
                          });
}

Result run(const Context& context, const RunOptions& options, const CommonOptions& common) {
    RunArguments arguments;
    const auto list = bind_run(arguments);
    const auto defaults = list.values();
    static_cast<RunOptions&>(arguments) = options;
    static_cast<CommonOptions&>(arguments.common) = common;
    return run_configuration(context, changed_options(list, defaults));
}

}  // namespace tutti
