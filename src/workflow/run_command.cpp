#include "workflow/run_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "features/common/plan.hpp"
#include "features/common/printing.hpp"
#include "workflow/features.hpp"
#include "workflow/scan_run.hpp"
#include "base/core/text.hpp"
#include "base/parallel/slurm_task.hpp"

namespace tutti {
namespace {

void set_up(Workers& workers, const CommonArguments& common) {
    workers.set_threads(common.threads);
    if (workers.is_bound_to_one_core()) {
        warn(
            "each rank is bound to one core, which leaves others idle; give mpirun --bind-to none");
    }
}

/// Without MPI, the tasks that srun starts know nothing of each other, and would all do the job.
bool is_left_to_another_task(const CommonArguments& common, const std::string& part = {}) {
    const auto task = task_without_mpi();
    if (!task) return false;
    const bool is_ours =
        !common.output || task->claims(*common.output, common.provenance.digest() + part);
    if (is_ours) {
        warn(fmt::format(
            "srun started {} tasks without MPI, so {}; give srun --mpi=pmix to share the work, or "
            "set TUTTI_MPI=off if each task has a job of its own",
            task->tasks,
            common.output ? "this job runs on one of them" : "each does the whole job"));
    }
    return !is_ours;
}

std::string duration_text(double seconds) {
    if (seconds < 1) return "under a core-second";
    if (seconds < 600) return fmt::format("roughly {:.0f} core-seconds", seconds);
    return seconds < 7200 ? fmt::format("roughly {:.0f} core-minutes", seconds / 60)
                          : fmt::format("roughly {:.0f} core-hours", seconds / 3600);
}

std::string dry_run_answer(std::size_t points, double core_seconds, bool json,
                           std::span<const StageOutcome> stages = {}) {
    std::vector<std::string> unchecked;
    for (const auto& stage : stages) {
        if (stage.status == StageOutcome::Status::waiting) unchecked.push_back(stage.name);
    }
    if (json) {
        return print_json({{"points", points},
                           {"estimated_core_seconds", core_seconds},
                           {"unchecked_stages", unchecked}});
    }
    if (unchecked.empty()) {
        return fmt::format("All inputs are sound. {} would take {}.\n", counted(points, "point"),
                           duration_text(core_seconds));
    }
    return fmt::format(
        "All options are sound, and the next stage would take {}. The inputs of {} are not made "
        "yet.\n",
        duration_text(core_seconds), joined(unchecked, ", "));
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

std::string run_stages(Workers& workers, const RunArguments& arguments,
                       const Configuration& configuration, const CommonArguments& common) {
    set_up(workers, common);
    overview_folder(common).check(result_file_patterns("run"));
    if (!arguments.dry_run) make_writable_folder(common.output.value());
    if (is_left_to_another_task(common, fmt::format("{}/{}", arguments.part, arguments.parts)))
        return {};
    InputCache cache;
    auto stages =
        Pipeline(configuration, common.output.value())
            .run(workers, cache, arguments.dry_run ? RunAction::plan : RunAction::compute);
    double core_seconds = 0;
    for (const auto& stage : stages) {
        if (stage.status != StageOutcome::Status::reused) {
            std::ranges::for_each(stage.warnings, warn);
        }
        if (!stage.is_done()) core_seconds += stage.core_seconds;
    }
    const bool scanning = !configuration.axes.empty();
    if (!arguments.dry_run) {
        if (scanning) return run_scan(workers, arguments, configuration, common);
        return common.json ? json_of(stages) : pipeline_summary(stages, *common.output);
    }
    const bool points_can_start = scanning && std::ranges::all_of(stages, &StageOutcome::is_done);
    if (points_can_start) core_seconds += plan_scan(workers, arguments, configuration, common);
    for (const auto& later :
         std::span(configuration.stages).subspan(stages.size() + (points_can_start ? 1 : 0))) {
        stages.push_back({later});
    }
    return dry_run_answer(points_of(arguments, configuration).size(), core_seconds, common.json,
                          stages);
}

Plan prepare_and_warn(InputCache& cache, const Invocation& invocation) {
    auto plan = invocation.plan(cache);
    for (const auto& warning : plan.warnings) warn(warning);
    return plan;
}

}  // namespace

std::string run(Workers& workers, const Invocation& invocation) {
    set_up(workers, invocation.common);
    if (is_left_to_another_task(invocation.common)) return {};
    InputCache cache;
    const auto plan = prepare_and_warn(cache, invocation);
    const auto product = execute(workers, plan, invocation.common);
    std::ranges::for_each(std::span(product.warnings).subspan(plan.warnings.size()), warn);
    return invocation.common.json ? product.json : with_notes(product.summary, product.warnings);
}

std::string run(Workers& workers, const RunArguments& arguments) {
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
        return invocation_of(command_named(configuration.stages.front()), configuration.options);
    });
    invocation.common.shown_from = {configuration.folder, invocation.common.output.value_or(".")};
    if (!arguments.dry_run) return run(workers, invocation);
    InputCache cache;
    const auto plan = prepare_and_warn(cache, invocation);
    check_folder(plan);
    return dry_run_answer(1, plan.core_seconds, invocation.common.json);
}

}  // namespace tutti
