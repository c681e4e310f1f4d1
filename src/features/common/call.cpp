#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/core/text.hpp"
#include "base/parallel/slurm_task.hpp"
#include "base/parallel/stop.hpp"
#include "features/common/call.hpp"
#include "features/common/temporary_folder.hpp"

namespace tutti {

const ResultTable& Result::table(std::string_view name) const {
    const auto found = std::ranges::find(tables, name, &ResultTable::name);
    if (found == tables.end()) throw std::out_of_range(fmt::format("there is no table '{}'", name));
    return *found;
}

Result run_in_context(
    const Context& context, std::span<const JobKind> jobs, std::vector<GivenOption> given,
    const std::function<Result(Workers&, const std::vector<GivenOption>&)>& work) {
    // A failure on one rank stops the others through this source, which leaves the caller's alone.
    std::stop_source stop;
    const std::stop_callback pass_on(context.stop, [&] { stop.request_stop(); });
    const StopScope scope(stop);
    Workers workers(context.communicator);
    if (context.progress != nullptr) workers.report_to(*context.progress);
    if (!workers.is_root()) {
        workers.serve(jobs);
        return {};
    }
    if (context.threads != 0) {
        given.insert(given.begin(), {"threads", {std::to_string(context.threads)}});
    }
    if (context.files.empty()) return work(workers, given);

    // Bulk inputs are read from disk by the rank that works on them, so all take that one way.
    const TemporaryFolder inputs;
    for (auto& option : given) {
        for (auto& value : option.values) {
            const auto file = context.files.find(value);
            if (file == context.files.end() || is_one_of(option.key, {"output", "out"})) continue;
            value = inputs.write(file->first, file->second);
        }
    }
    try {
        auto result = work(workers, given);
        for (auto* text : {&result.answer, &result.summary, &result.json}) {
            *text = inputs.hidden_in(*text);
        }
        for (auto& warning : result.warnings) warning = inputs.hidden_in(warning);
        return result;
    } catch (const InputError& error) {
        throw inputs.hidden_in(error);
    }
}

bool start_job(Workers& workers, const CommonArguments& common, const std::string& part) {
    workers.set_threads(common.threads);
    if (workers.is_bound_to_one_core()) {
        workers.progress().warn(
            "each rank is bound to one core, which leaves others idle; give mpirun --bind-to none");
    }
    // Without MPI, the tasks that srun starts know nothing of each other, and would all do the job.
    const auto task = task_without_mpi();
    if (!task || workers.ranks() > 1) return true;
    if (common.output && !task->claims(*common.output, common.provenance.digest() + part)) {
        return false;
    }
    workers.progress().warn(fmt::format(
        "srun started {} tasks without MPI, so {}; give srun --mpi=pmix to share the work, or "
        "set TUTTI_MPI=off if each task has a job of its own",
        task->tasks, common.output ? "this job runs on one of them" : "each does the whole job"));
    return true;
}

Result run_invocation(Workers& workers, const Invocation& invocation) {
    if (!start_job(workers, invocation.common)) return {};
    InputCache cache;
    const auto plan = invocation.plan(cache);
    warn_of(workers, plan.warnings);
    auto product = execute(workers, plan, invocation.common);
    warn_of(workers, std::span(product.warnings).subspan(plan.warnings.size()));

    Result result{.summary = with_notes(product.summary, product.warnings),
                  .json = print_json(product.json),
                  .json_was_asked_for = invocation.common.json,
                  .warnings = product.warnings,
                  .folder = plan.folder.value_or("")};
    if (product.saved.contains("report.html")) result.report = saved_report(*plan.folder);
    if (!product.results) return result;
    if (!result.report) {
        result.report = [results = *product.results, page = plan.page] {
            std::string html;
            report_files(results, page).back().write([&](std::string_view bytes) {
                html += bytes;
            });
            return html;
        };
    }
    result.answer = std::move(product.results->answer);
    result.tables = std::move(product.results->tables);
    return result;
}

Result call_feature(const Context& context, const Feature& feature,
                    const std::vector<GivenOption>& given) {
    return run_in_context(
        context, feature.jobs, given, [&](Workers& workers, std::vector<GivenOption> options) {
            Invocation unbound;
            const auto list = feature.bind(unbound);
            list.check_keys(options);
            std::shared_ptr<const TemporaryFolder> output;
            if (std::ranges::find(list.options, "output", &Option::key)->required &&
                std::ranges::count(options, "output", &GivenOption::key) == 0) {
                output = std::make_shared<const TemporaryFolder>();
                options.push_back({"output", {output->path()}});
            }
            auto result = run_invocation(workers, invocation_of(feature, options));
            result.temporary_folder = output;
            return result;
        });
}

std::vector<GivenOption> changed_options(const OptionList& list,
                                         const std::vector<GivenOption>& defaults) {
    std::vector<GivenOption> changed;
    const auto values = list.values();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool is_set = !values[i].values.empty() && !values[i].values.front().empty();
        if (is_set && (list.options[i].required || values[i].values != defaults[i].values)) {
            changed.push_back(values[i]);
        }
    }
    return changed;
}

std::function<std::string()> saved_report(const std::filesystem::path& folder) {
    return [page = std::filesystem::absolute(folder) / "report.html"] {
        return read_files(page).front().bytes;
    };
}

}  // namespace tutti
