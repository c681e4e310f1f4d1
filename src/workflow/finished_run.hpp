#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "features/common/plan.hpp"

namespace tutti {

/// What a command said, kept beside its files so that it need not run again.
struct FinishedRun {
    std::string answer;
    std::string summary;
    Json json;
    std::vector<std::string> warnings;
    std::vector<std::string> files;
};

/// Whatever this build last noted in a folder.
std::optional<FinishedRun> last_run(const std::filesystem::path& folder);

/// The same, if it had the plan's inputs and options and its files are as it left them.
std::optional<FinishedRun> reusable_run(const Plan& plan);

FinishedRun execute_and_note(Workers& workers, const Plan& plan, const CommonArguments& common);

/// Removes the results of a stage that a pipeline has run in this folder, or in those below it.
void remove_finished_runs(const std::filesystem::path& folder);

}  // namespace tutti
