#include "features/common/plan.hpp"

#include <fmt/core.h>

#include "base/parallel/checkpoint.hpp"
#include "base/parallel/stop.hpp"
#include "features/common/printing.hpp"
#include "output/relative_paths.hpp"
#include "output/report/report.hpp"

#include <algorithm>

namespace tutti {
namespace {

/// Lets the workers use a checkpoint for as long as it lives.
class Recording {
public:
    Recording(Workers& workers, Checkpoint& checkpoint) : workers_(workers) {
        workers.set_checkpoint(&checkpoint);
    }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() { workers_.set_checkpoint(nullptr); }

private:
    Workers& workers_;
};

Product compute_and_keep(Workers& workers, const Plan& plan, Checkpoint& checkpoint) {
    const Recording recording(workers, checkpoint);
    try {
        auto product = plan.compute(workers);
        // Writing can fail too, or be cut short.
        checkpoint.save();
        return product;
    } catch (const Stopped& stop) {
        checkpoint.save();
        throw Stopped(
            fmt::format("{}; run the same command again to go on from here", stop.what()));
    } catch (const std::exception&) {
        checkpoint.save();
        throw;
    }
}

/// Warnings go wherever the answer goes.
void add_warnings(Product& product, const Plan& plan) {
    auto& warnings = product.warnings;
    warnings.insert(warnings.begin(), plan.warnings.begin(), plan.warnings.end());
    if (warnings.empty()) return;
    product.json["warnings"] = warnings;
    if (product.results) product.results->tables.push_back(warning_table(warnings));
}

}  // namespace

ResultTable warning_table(const std::vector<std::string>& warnings) {
    ResultTable table{.name = "warnings", .has_plain_file = false};
    table.add("warning", warnings, [](const std::string& warning) { return warning; });
    return table;
}

void warn_of(const Workers& workers, std::span<const std::string> warnings) {
    for (const auto& warning : warnings) workers.progress().warn(warning);
}

void check_folder(const Plan& plan) {
    if (plan.folder) OutputFolder(*plan.folder, plan.provenance, plan.replacing).check(plan.files);
}

OutputFolder::Saved save_results(const OutputFolder& folder, Results& results, const PageKind& page,
                                 const CommonArguments& common, std::vector<OutputFile> files) {
    if (const auto& from = common.shown_from) {
        make_paths_relative(results, from->configuration, from->output);
    }
    append(files, report_files(results, page));
    append(files, files_of(results));
    return folder.save(files);
}

Product execute(Workers& workers, const Plan& plan, const CommonArguments& common) {
    if (!plan.folder) {
        auto product = plan.compute(workers);
        add_warnings(product, plan);
        return product;
    }
    make_writable_folder(*plan.folder);
    check_folder(plan);
    Checkpoint checkpoint(*plan.folder, plan.provenance.digest(),
                          std::chrono::duration<double>(common.checkpoint_seconds),
                          workers.capacity());
    warn_of(workers, checkpoint.remarks());

    auto product = compute_and_keep(workers, plan, checkpoint);
    add_warnings(product, plan);
    const OutputFolder folder(*plan.folder, plan.provenance, plan.replacing);
    auto saved = product.results
                     ? save_results(folder, *product.results, plan.page, common, product.files)
                     : folder.save(product.files);
    warn_of(workers, saved.warnings);
    product.saved = std::move(saved.checksums);
    checkpoint.discard();
    return product;
}

}  // namespace tutti
