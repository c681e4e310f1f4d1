#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/extend_answer.hpp"
#include "cli/inputs.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/event_file.hpp"
#include "tutti/formats/mapping_file.hpp"
#include "tutti/formats/resources.hpp"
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

void load_resources(const std::string& folder, Ontology& ontology, Provenance& provenance) {
    bool found = false;
    for (const auto& [name, read] : resource_kinds()) {
        for (const auto* ending : {"", ".gz", ".xz"}) {
            const auto path = fmt::format("{}/{}{}", folder, name, ending);
            if (!std::filesystem::exists(path)) continue;
            read(load_one("resources", path, provenance), ontology);
            found = true;
        }
    }
    // A folder may serve other commands, and hold nothing for this one.
    if (!found && !std::filesystem::is_directory(folder))
        throw InputError({folder}, "is no folder; check the path");
}

Vocabulary load_vocabulary(const ExtendArguments& arguments, const Model& model,
                           Provenance& provenance) {
    Vocabulary vocabulary;
    if (arguments.names)
        vocabulary.mapping =
            read_name_mapping(load_one("names", *arguments.names, provenance), model);
    for (const auto& folder : arguments.resources)
        load_resources(folder, vocabulary.ontology, provenance);
    if (!arguments.resources.empty() && vocabulary.ontology.empty()) {
        throw InputError(
            {"--resources"},
            "no names were found; give a folder with ontology/hgnc.tsv or ontology/famplex/");
    }
    return vocabulary;
}

EdgeChoice edge_choice(const ExtendArguments& arguments, EventGraph& graph) {
    const auto patterns = [&](const char* option, const std::vector<std::string>& texts) {
        return parse_at({option}, [&] { return parse_edge_patterns(joined(texts, ";"), graph); });
    };
    return choose_edges(
        graph, patterns("--require", arguments.required), patterns("--forbid", arguments.forbidden),
        arguments.use_contradictions ? Contradictions::use : Contradictions::set_aside);
}

Model load_gold(const std::string& path, Provenance& provenance) {
    const auto file = load_one("gold", path, provenance);
    try {
        return model_of_edges(read_events(file).events);
    } catch (const InputError&) {
        return open_model(file)->model();
    }
}

OutputFile front_models(const ModelFile& file, const ModelFamily& family,
                        const std::vector<Extension>& front) {
    return file_holding("front_models.zip", zip(mapped(front, [&](const Extension& edges) {
                            return InputFile{
                                fmt::format("{}_edges{}", edges.size(), file.extension()),
                                file.rewritten(extend_model(family, edges).model)};
                        })));
}

}  // namespace

std::string run(Workers& workers, CommonArguments common, const ExtendArguments& arguments) {
    auto& provenance = common.provenance;
    const auto file = load_model(arguments.model.path, provenance);
    const auto& baseline = file->model();
    const auto events = load_events(arguments, provenance);
    auto graph = match_events(baseline, events.events, new_element_defaults(*file, arguments),
                              load_vocabulary(arguments, baseline, provenance));
    const auto choice = edge_choice(arguments, graph);
    std::vector<Property> properties;
    if (arguments.properties) {
        properties = load_properties(*arguments.properties, arguments.model, baseline,
                                     observable_elements(graph.family), provenance);
    }
    name_observed_newcomers(graph.family, properties);
    std::optional<Model> gold;
    if (arguments.gold) gold = load_gold(*arguments.gold, provenance);

    auto options = arguments.options;
    options.seed = common.seed;
    options.scheme = arguments.model.scheme;
    check_options(options, choice, properties);
    const OutputFolder folder(common.output.value());
    const auto model_name = fmt::format("extended_model{}", file->extension());
    const auto model_path = folder.path_for(model_name, provenance);

    const auto result = extend(workers, graph, choice, std::move(properties), options);
    const auto& selection = result.selection;
    ExtendAnswer answer{events, graph, result, {}, model_path};
    if (gold) {
        auto selected = selection.best;
        append(selected, selection.picked_in_vain);
        answer.gold = compare_with_gold(graph, selected, *gold);
    }
    folder.save(extension_results(provenance, graph, events.skipped, result, answer.gold),
                {file_holding(model_name,
                              file->rewritten(extend_model(graph.family, selection.best).model)),
                 front_models(*file, graph.family, selection.front)});
    return common.json ? as_json(answer) : as_text(answer);
}

}  // namespace tutti
