#include "features/common/feature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "workflow/features.hpp"
#include "base/core/text.hpp"

namespace tutti {

// Each is defined in the file of its name.
CommandKind read_command();
CommandKind assemble_command();
CommandKind belief_command();
CommandKind resources_command();
CommandKind extend_command();
CommandKind check_command();
CommandKind simulate_command();
CommandKind screen_command();
CommandKind convert_command();
CommandKind mine_command();
CommandKind mutex_command();
CommandKind codependency_command();
CommandKind yield_command();
CommandKind report_command();

std::span<const CommandKind> command_kinds() {
    static const std::array kinds{read_command(),      assemble_command(), belief_command(),
                                  resources_command(), extend_command(),   check_command(),
                                  simulate_command(),  screen_command(),   convert_command(),
                                  mine_command(),      mutex_command(),    codependency_command(),
                                  yield_command(),     report_command()};
    return kinds;
}

Plan Invocation::plan(InputCache& cache) const {
    const Inputs inputs(cache, common.provenance, common.encoding);
    auto prepared = prepare(inputs, common);
    const auto notes = inputs.notes->all();
    prepared.warnings.insert(prepared.warnings.begin(), notes.begin(), notes.end());
    append(prepared.files, result_file_patterns(common.provenance.command));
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

const CommandKind& command_named(std::string_view name) {
    const auto kinds = command_kinds();
    const auto found = std::ranges::find(kinds, lower_case(name), &CommandKind::name);
    if (found != kinds.end()) return *found;
    refuse_command(name,
                   mapped(kinds, [](const CommandKind& kind) { return std::string(kind.name); }));
}

void refuse_command(std::string_view name, const std::vector<std::string>& commands) {
    throw InputError(fmt::format("{} is no command; did you mean '{}'?", excerpt(name),
                                 nearest(name, commands)));
}

Invocation invocation_of(const CommandKind& kind, const std::vector<GivenOption>& given) {
    Invocation invocation;
    auto options = kind.bind(invocation).apply(given);
    invocation.common.provenance = {std::string(kind.name), TUTTI_VERSION, invocation.common.seed,
                                    std::move(options)};
    return invocation;
}

}  // namespace tutti
