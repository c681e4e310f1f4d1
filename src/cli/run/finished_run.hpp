#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/plan.hpp"

namespace tutti {

/// What a command said, kept beside its files so that it need not run again.
struct FinishedRun {
    std::string answer;
    std::string summary;
    std::string json;
};

/// Whatever was last noted in a folder.
std::optional<FinishedRun> last_run(const std::filesystem::path& folder);

/// The same, if it had the plan's inputs and options and its files are still there.
std::optional<FinishedRun> reusable_run(const Plan& plan);

FinishedRun execute_and_note(Workers& workers, const Plan& plan, const CommonArguments& common);

}  // namespace tutti
