#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/parallel/workers.hpp"
#include "features/common/printing.hpp"
#include "output/output_folder.hpp"
#include "output/report/report.hpp"
#include "tutti/context.hpp"

namespace tutti {

struct CommonArguments : CommonOptions {
    int threads = 0;
    bool json = false;
    /// Set by a configuration file, whose paths are absolute until the results are saved.
    struct Folders {
        std::filesystem::path configuration;
        std::filesystem::path output;
    };
    std::optional<Folders> shown_from;
    Provenance provenance;  ///< lacks the inputs until they are read
};

/// What a command has computed.
struct Product {
    std::string summary;
    Json json;
    std::optional<Results> results{};
    std::vector<OutputFile> files{};  ///< besides those of the results
    /// What came to light while computing. `execute` puts the plan's warnings before them.
    std::vector<std::string> warnings{};
    /// The checksums of all files, by name, once `execute` has saved them.
    std::map<std::string, std::string> saved{};
};

/// A command whose inputs have been read and found sound.
struct Plan {
    Provenance provenance;
    std::optional<std::filesystem::path> folder;
    std::function<Product(Workers&)> compute;
    double core_seconds = 0;  ///< a rough estimate
    std::vector<std::string> warnings{};
    /// The names that it may write, as `OutputFolder::check` takes them.
    std::vector<std::string> files{};
    Replacing replacing{};
    PageKind page{};
};

ResultTable warning_table(const std::vector<std::string>& warnings);

void warn_of(const Workers& workers, std::span<const std::string> warnings);

/// Throws if the plan's files could not be saved.
void check_folder(const Plan& plan);

/// Saves the tables, the report and results.h5, after `files`.
OutputFolder::Saved save_results(const OutputFolder& folder, Results& results, const PageKind& page,
                                 const CommonArguments& common, std::vector<OutputFile> files = {});

/// Computes under a checkpoint in the plan's folder, and saves the product there.
Product execute(Workers& workers, const Plan& plan, const CommonArguments& common);

}  // namespace tutti
