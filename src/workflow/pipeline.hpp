#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "workflow/config_file.hpp"
#include "workflow/finished_run.hpp"

namespace tutti {

enum class RunAction : std::uint8_t {
    compute,  ///< what is not up to date
    plan,     ///< only check the inputs
    collect,  ///< only read what has been computed
};

struct StageOutcome {
    enum class Status : std::uint8_t { computed, reused, out_of_date, never_run, waiting };

    std::string name;
    Status status = Status::waiting;  ///< for the files of an earlier stage
    FinishedRun run{};
    double core_seconds = 0;
    std::vector<std::string> warnings{};
    std::vector<Provenance::Input> inputs{};

    bool is_done() const { return status == Status::computed || status == Status::reused; }
};

/// A configuration's stages, each fed by those before it. A lone command is a pipeline of one.
class Pipeline {
public:
    /// The stages that no scan varies, which write straight into the output folder.
    Pipeline(const Configuration& configuration, std::filesystem::path output);
    /// The others, for one point of the scan.
    Pipeline(const Configuration& configuration, std::filesystem::path output, std::size_t point);

    /// The options of all stages. Throws if one is missing or names no file, so that a slip in the
    /// last stage does not wait for the first.
    Provenance checked_options() const;

    /// Also saves the pipeline's own results and report, once its last stage is computed.
    std::vector<StageOutcome> run(Workers& workers, InputCache& cache, RunAction action) const;

    /// The options that a pipeline or a scan shares with every command.
    CommonArguments common() const;

    /// Removes the results of stages and points that an earlier configuration had, and this lacks.
    void remove_left_overs() const;
    /// For a point of a scan.
    void remove_results() const { remove_unless_input(own_folder_); }

private:
    std::filesystem::path folder_of(std::string_view stage) const;
    std::vector<GivenOption> given_to(const std::string& stage) const;
    StageOutcome run_stage(Workers& workers, InputCache& cache, const std::string& stage,
                           RunAction action) const;
    /// An earlier stage's results may now be named as an input.
    void remove_unless_input(const std::filesystem::path& folder) const;
    void save_overview(const Workers& workers, std::span<const StageOutcome> outcomes) const;

    const Configuration& configuration_;
    std::vector<GivenOption> given_;
    std::filesystem::path output_;
    std::filesystem::path own_folder_;
    std::span<const std::string> own_stages_;
};

/// A result that has been changed counts as damaged, and is made again.
Replacing replacing_in_pipeline(const CommonArguments& common);

/// Those of all stages, each once.
std::vector<std::string> warnings_of(std::span<const StageOutcome> outcomes);

/// One object that holds each stage's under its name.
Json json_of(std::span<const StageOutcome> outcomes);

}  // namespace tutti
