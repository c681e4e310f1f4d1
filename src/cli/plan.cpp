#include "cli/plan.hpp"

#include <fmt/core.h>

#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/parallel/checkpoint.hpp"
#include "tutti/parallel/stop.hpp"
#include "tutti/report/report.hpp"
#include "tutti/results/output_folder.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

/// Each set of inputs and options has a checkpoint of its own, so none is ever mixed or lost.
constexpr std::string_view checkpoint_prefix = ".checkpoint-";

void tell_of_checkpoints(const fs::path& folder, const fs::path& own,
                         const Checkpoint& checkpoint) {
    if (checkpoint.restored_units() > 0) {
        warn(fmt::format("resuming {} from {}", folder.string(),
                         counted(checkpoint.restored_units(), "finished unit")));
    }
    for (const auto& file : checkpoint.damaged_files()) {
        warn(file + " is damaged; its work will be done again");
    }
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path() == own ||
            !entry.path().filename().string().starts_with(checkpoint_prefix)) {
            continue;
        }
        warn(entry.path().string() +
             " was made with other inputs or options, and is not used; delete it when it is no "
             "longer wanted");
    }
}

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

}  // namespace

std::vector<OutputFile> files_and_report_of(const Results& results) {
    auto files = report_files(results);
    append(files, files_of(results));
    return files;
}

Product execute(Workers& workers, const Plan& plan, const CommonArguments& common) {
    if (!plan.folder) return plan.compute(workers);

    const OutputFolder folder(*plan.folder);
    const auto digest = plan.provenance.digest();
    const auto own = *plan.folder / fmt::format("{}{:.16}", checkpoint_prefix, digest);
    Checkpoint checkpoint(own, digest, std::chrono::duration<double>(common.checkpoint_seconds),
                          workers.capacity());
    tell_of_checkpoints(*plan.folder, own, checkpoint);

    auto product = compute_and_keep(workers, plan, checkpoint);
    auto files = product.files;
    if (product.results) append(files, files_and_report_of(*product.results));
    folder.save(files, plan.provenance);
    for (const auto& file : files) {
        if (file.write) product.saved.push_back(file.name);
    }
    checkpoint.discard();
    return product;
}

}  // namespace tutti
