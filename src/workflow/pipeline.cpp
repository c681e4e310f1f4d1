#include "workflow/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/printing.hpp"
#include "output/hdf5_image.hpp"
#include "output/output_folder.hpp"
#include "workflow/features.hpp"
#include "workflow/pages.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

std::string extended_model_in(const fs::path& folder) {
    const auto run = last_run(folder).value_or(FinishedRun{});
    for (const auto& name : run.files) {
        if (name.starts_with("extended_model.")) return folder / name;
    }
    return folder / "extended_model";
}

/// Puts a path before those that the configuration itself gives for an option.
void feed(std::vector<GivenOption>& given, const std::string& key, const std::string& path) {
    GivenOption fed{key, {path}};
    for (const auto& own : given) {
        if (own.key != key) continue;
        fed.values.resize(1);
        append(fed.values, own.values);
    }
    given.push_back(std::move(fed));
}

void check_paths(const Feature& kind, std::span<const GivenOption> given) {
    Invocation unused;
    for (const auto& option : kind.bind(unused).options) {
        if (!option.is_path() || !option.affects_results) continue;
        for (const auto& [key, paths] : given) {
            if (key != option.key()) continue;
            const auto absent = std::ranges::find_if(
                paths, [](const std::string& path) { return !fs::exists(path); });
            if (absent != paths.end()) {
                throw InputError({*absent}, "does not exist; check the path");
            }
        }
    }
}

}  // namespace

Pipeline::Pipeline(const Configuration& configuration, fs::path output)
    : configuration_(configuration),
      given_(configuration.options),
      output_(std::move(output)),
      own_folder_(output_),
      own_stages_(std::span(configuration.stages).first(configuration.unvaried_stages)) {}

Pipeline::Pipeline(const Configuration& configuration, fs::path output, std::size_t point)
    : Pipeline(configuration, std::move(output)) {
    append(given_, configuration.point(point));
    own_folder_ = output_ / "points" / std::to_string(point + 1);
    own_stages_ = std::span(configuration.stages).subspan(configuration.unvaried_stages);
}

fs::path Pipeline::folder_of(std::string_view stage) const {
    if (!configuration_.is_pipeline) return own_folder_;
    return (std::ranges::count(own_stages_, stage) > 0 ? own_folder_ : output_) / stage;
}

std::vector<GivenOption> Pipeline::given_to(const std::string& stage) const {
    auto given = options_of_stage(given_, stage);
    given.push_back({"output", {folder_of(stage)}});
    if (!configuration_.is_pipeline) return given;

    const auto has = [&](std::string_view other) {
        return std::ranges::count(configuration_.stages, other) > 0;
    };
    const auto statements_of = [&](std::string_view other) {
        std::string format;
        for (const auto& option : options_of_stage(given_, other)) {
            if (option.key == "to") format = option.values.back();
        }
        const bool is_list = other == "read" && is_one_of(format, {"biorecipe"});
        return folder_of(other) / (is_list ? "interactions.csv" : "statements.jsonl");
    };
    if (stage == "read") given.insert(given.begin(), {"cache", {output_ / ".papers"}});
    // A model holds processes, chemicals and names without ids, which the paper's filters drop.
    if (stage == "assemble" && has("extend")) {
        given.insert(given.begin(), {"skip", {"grounded", "genes"}});
    }
    if (stage == "assemble" && has("read")) feed(given, "input", statements_of("read"));
    if (stage == "extend" && (has("read") || has("assemble"))) {
        feed(given, "events", statements_of(has("assemble") ? "assemble" : "read"));
    }
    if (stage == "screen" && has("extend") &&
        std::ranges::count(given_, "screen.model", &GivenOption::key) == 0) {
        given.push_back({"model", {extended_model_in(folder_of("extend"))}});
    }
    if (stage == "mine" && has("extend")) {
        feed(given, "input", extended_model_in(folder_of("extend")));
    }
    return given;
}

Provenance Pipeline::checked_options() const {
    Provenance all;
    for (const auto& stage : configuration_.stages) {
        const auto& kind = feature_named(stage);
        if (!configuration_.is_pipeline) {
            return invocation_of(kind, given_to(stage)).common.provenance;
        }
        const auto own = parse_at({fmt::format("[{}]", stage)}, [&] {
            check_paths(kind, options_of_stage(given_, stage));
            return invocation_of(kind, given_to(stage)).common.provenance;
        });
        if (all.options.empty()) {
            all = {"run",
                   own.program_version,
                   own.seed,
                   {{"stages", joined(configuration_.stages, ", ")}}};
        }
        for (const auto& [key, value] : own.options) {
            all.options.emplace_back(fmt::format("{}.{}", stage, key), value);
        }
    }
    return all;
}

StageOutcome Pipeline::run_stage(Workers& workers, InputCache& cache, const std::string& stage,
                                 RunAction action) const {
    auto invocation = invocation_of(feature_named(stage), given_to(stage));
    invocation.common.shown_from = {configuration_.folder, output_};
    auto plan = invocation.plan(cache);
    plan.replacing.sets_aside = true;
    StageOutcome outcome{stage,         StageOutcome::Status::reused, {}, plan.core_seconds,
                         plan.warnings, plan.provenance.inputs};
    if (auto earlier = reusable_run(plan)) {
        outcome.run = std::move(*earlier);
        outcome.warnings = outcome.run.warnings;
    } else if (action == RunAction::compute) {
        outcome.run = execute_and_note(workers, plan, invocation.common);
        outcome.status = StageOutcome::Status::computed;
        outcome.warnings = outcome.run.warnings;
    } else {
        if (action == RunAction::plan) check_folder(plan);
        outcome.status = last_run(folder_of(stage)) ? StageOutcome::Status::out_of_date
                                                    : StageOutcome::Status::never_run;
    }
    return outcome;
}

std::vector<StageOutcome> Pipeline::run(Workers& workers, InputCache& cache,
                                        RunAction action) const {
    // A file in the way of the last stage must not wait for the first.
    for (const auto& stage : configuration_.is_pipeline ? own_stages_ : own_stages_.first(0)) {
        OutputFolder(folder_of(stage), {stage, {}}, replacing_in_pipeline(common()))
            .check(result_files(feature_named(stage).files));
    }
    std::vector<StageOutcome> outcomes;
    for (const auto& stage : own_stages_) {
        // What a later stage reads is this pipeline's alone, and not worth keeping.
        InputCache own_cache;
        outcomes.push_back(
            outcomes.empty() || outcomes.back().is_done()
                ? run_stage(workers, outcomes.empty() ? cache : own_cache, stage, action)
                : StageOutcome{stage});
    }
    const bool ends_here =
        !outcomes.empty() && outcomes.back().name == configuration_.stages.back();
    if (configuration_.is_pipeline && ends_here && action == RunAction::compute) {
        save_overview(workers, outcomes);
    }
    return outcomes;
}

void Pipeline::save_overview(const Workers& workers, std::span<const StageOutcome> outcomes) const {
    const auto& stages = configuration_.stages;
    Results results;
    // The extension is what the pipeline is for, so the first page shows it.
    if (std::ranges::count(stages, "extend") > 0) {
        results = read_results(folder_of("extend") / "results.h5");
        results.matrices.clear();
        std::erase_if(results.tables, [](const ResultTable& table) {
            return is_one_of(table.name, {"candidates", "warnings"});
        });
    } else {
        results.answer = outcomes.back().run.answer;
    }
    results.provenance = checked_options();
    for (const auto& outcome : outcomes) append(results.provenance.inputs, outcome.inputs);

    if (const auto warnings = warnings_of(outcomes); !warnings.empty()) {
        results.tables.push_back(warning_table(warnings));
    }
    auto& table = results.tables.emplace_back(ResultTable{"stages"});
    table.add("stage", stages, [](const std::string& stage) { return stage; });
    table.add("folder", stages, [&](const std::string& stage) {
        return folder_of(stage).lexically_relative(own_folder_).string();
    });
    table.add("answer", stages, [&](const std::string& stage) {
        return last_run(folder_of(stage)).value_or(FinishedRun{}).answer;
    });
    for (auto& each : results.tables) each.has_plain_file = false;
    remove_left_overs();
    const auto given = common();
    const auto saved = save_results({own_folder_, results.provenance, replacing_in_pipeline(given)},
                                    results, page_for(results), given);
    warn_of(workers, saved.warnings);
}

CommonArguments Pipeline::common() const {
    CommonArguments common;
    OptionList list;
    add_common(list, common);
    list.apply(configuration_.options);
    common.shown_from = {configuration_.folder, output_};
    return common;
}

void Pipeline::remove_unless_input(const fs::path& folder) const {
    std::vector<std::string> values;
    for (const auto& option : configuration_.options) append(values, option.values);
    for (const auto& axis : configuration_.axes) {
        for (const auto& tried : axis.values) append(values, tried);
    }
    const auto inside = (fs::absolute(folder).lexically_normal() / "").string();
    const auto lies_inside = [&](const std::string& path) {
        return (path + '/').starts_with(inside);
    };
    if (std::ranges::none_of(values, lies_inside)) remove_finished_runs(folder);
}

void Pipeline::remove_left_overs() const {
    for (const auto stage : pipeline_stages) {
        if (!configuration_.is_pipeline || std::ranges::count(own_stages_, stage) == 0) {
            remove_unless_input(own_folder_ / stage);
        }
    }
    const auto points = own_folder_ / "points";
    if (own_folder_ != output_ || !fs::is_directory(points)) return;
    const auto kept = configuration_.axes.empty() ? 0 : configuration_.points();
    for (const auto& folder : std::vector<fs::path>{fs::directory_iterator(points), {}}) {
        if (parse_count(folder.filename().string()) > kept) remove_unless_input(folder);
    }
    std::error_code not_empty;
    fs::remove(points, not_empty);
}

Replacing replacing_in_pipeline(const CommonArguments& common) {
    return {.is_forced = common.force, .sets_aside = true};
}

std::vector<std::string> warnings_of(std::span<const StageOutcome> outcomes) {
    std::vector<std::string> all;
    for (const auto& outcome : outcomes) {
        for (const auto& warning : outcome.warnings) {
            if (std::ranges::count(all, warning) == 0) all.push_back(warning);
        }
    }
    return all;
}

Json json_of(std::span<const StageOutcome> outcomes) {
    Json all{{"computed", Json::array()}};
    for (const auto& outcome : outcomes) {
        all[outcome.name] = outcome.run.json;
        if (outcome.status == StageOutcome::Status::computed) {
            all["computed"].push_back(outcome.name);
        }
    }
    return all;
}

}  // namespace tutti
