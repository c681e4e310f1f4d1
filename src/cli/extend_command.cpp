#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/extend_answer.hpp"
#include "cli/inputs.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/event_file.hpp"
#include "tutti/results/output_folder.hpp"
#include "tutti/results/tables.hpp"

namespace tutti {
namespace {

EventList load_events(const ExtendArguments& arguments, Provenance& provenance) {
    EventList all;
    for (const auto& path : arguments.events) {
        for (const auto& file : load_all("events", path, provenance)) {
            const auto list = read_events(file);
            append(all.events, list.events);
            append(all.skipped, list.skipped);
        }
    }
    if (!all.skipped.empty()) {
        const auto& first = all.skipped.front();
        fmt::print(stderr, "tutti: skipped {}, the first at {}, row {} ({})\n",
                   counted(all.skipped.size(), "event"), first.place.file, first.place.row,
                   first.reason);
    }
    if (arguments.swap_events) reverse_events(all.events);
    return all;
}

NewElementDefaults new_element_defaults(const ModelFile& file, const ExtendArguments& arguments) {
    const int levels = arguments.new_levels.value_or(commonest_levels(file.model()));
    if (levels > 2 && file.extension() == ".bnet")
        throw InputError({"--new-levels"}, "a .bnet model has two levels only; leave this out");
    if (arguments.new_start >= levels) {
        throw InputError(
            {"--new-start"},
            fmt::format("give a level from 0 to {}, or raise --new-levels", levels - 1));
    }
    return {levels, static_cast<Level>(arguments.new_start.value_or(0)),
            static_cast<Level>(arguments.new_start.value_or(levels - 1))};
}

}  // namespace

std::string run(Workers& workers, CommonArguments common, const ExtendArguments& arguments) {
    auto& provenance = common.provenance;
    const auto file = load_model(arguments.model.path, provenance);
    const auto& baseline = file->model();
    const auto events = load_events(arguments, provenance);
    auto graph = match_events(baseline, events.events, new_element_defaults(*file, arguments));
    auto properties = load_properties(arguments.properties, arguments.model, baseline,
                                      observable_elements(graph.family), provenance);
    name_observed_newcomers(graph.family, properties);

    const OutputFolder folder(common.output.value());
    const auto model_name = fmt::format("extended_model{}", file->extension());
    const auto model_path = folder.path_for(model_name, provenance);

    auto options = arguments.options;
    options.seed = common.seed;
    options.scheme = arguments.model.scheme;
    const auto result = extend(workers, graph, std::move(properties), options);

    const auto extended = extend_model(graph.family, result.selection.best).model;
    folder.save(extension_results(provenance, graph, events.skipped, result),
                {file_holding(model_name, file->rewritten(extended))});
    const ExtendAnswer answer{events, graph, result, model_path};
    return common.json ? answer.as_json() : answer.as_text();
}

}  // namespace tutti
