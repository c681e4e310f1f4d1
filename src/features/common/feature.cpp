#include "features/common/feature.hpp"

#include <array>
#include <limits>

#include "base/core/text.hpp"

namespace tutti {

std::string_view version() {
    return TUTTI_VERSION;
}

std::vector<std::string> result_files(std::string_view files) {
    auto names = mapped(split(files, " "), [](std::string_view name) { return std::string(name); });
    if (!names.empty()) append(names, std::array{"results.h5", "report.html"});
    return names;
}

Plan Invocation::plan(InputCache& cache) const {
    const Inputs inputs(cache, common.provenance, common.encoding);
    auto prepared = prepare(inputs, common);
    const auto notes = inputs.notes->all();
    prepared.warnings.insert(prepared.warnings.begin(), notes.begin(), notes.end());
    append(prepared.files, result_files(files));
    prepared.page = page;
    prepared.replacing.is_forced = common.force;
    return prepared;
}

Option& add_common(OptionList& list, CommonArguments& common) {
    list.count("--seed", common.seed, 0, std::numeric_limits<std::uint64_t>::max(),
               "Seed of all random runs");
    auto& threads = list.count("--threads", common.threads, 1, 1024,
                               "Threads on each rank (default: what Slurm or OpenMP allows)");
    threads.affects_results = false;
    threads.fallback.clear();
    list.text("--encoding", "NAME", common.encoding,
              "The code page of text that is not Unicode, such as windows-1252");
    list.flag("--json", common.json, "Print one JSON object in place of the summary")
        .affects_results = false;
    list.flag("--force", common.force,
              "Replace files that tutti did not write, and another command's results")
        .affects_results = false;
    list.number("--checkpoint-every", common.checkpoint_seconds, 0.001, 1e6,
                "Seconds between checkpoints in the output folder")
        .affects_results = false;
    auto& output = list.text("-o,--output", "DIR", common.output, "Folder for the results");
    output.affects_results = false;
    return output;
}

Invocation invocation_of(const Feature& feature, const std::vector<GivenOption>& given) {
    Invocation invocation;
    auto options = feature.bind(invocation).apply(given);
    invocation.common.provenance = {std::string(feature.name), TUTTI_VERSION,
                                    invocation.common.seed, std::move(options)};
    invocation.files = feature.files;
    invocation.page = feature.page;
    return invocation;
}

}  // namespace tutti
