#include "features/extend/options.hpp"

#include "base/core/enum_names.hpp"
#include "features/common/statement_inputs.hpp"

namespace tutti {
namespace {

constexpr auto frequency_names = enum_names<ClarinetOptions::Frequency>(
    {{ClarinetOptions::Frequency::degree, "degree"}, {ClarinetOptions::Frequency::count, "count"}});
constexpr auto weight_names =
    enum_names<ClarinetOptions::Weight>({{ClarinetOptions::Weight::inverse_frequency, "if"},
                                         {ClarinetOptions::Weight::frequency_class, "fc"}});

void add_event_options(OptionList& list, ExtendOptions& extend) {
    list.flag("--swap-events", extend.swap_events,
              "Exchange regulator and regulated in every event");
    list.flag("--use-contradictions", extend.use_contradictions,
              "Also try events whose sign contradicts an edge of the model");
    list.text("--names", "FILE", extend.names,
              "Your own table of name and variable; it overrides all matching");
    list.number("--min-belief", extend.min_belief, 0, 1,
                "Leave out events whose belief or score is lower");
    add_resources(list, extend.resources, "to match synonyms and families");
    list.texts("--require", "EDGE", extend.required,
               "Always add it: 'A -> B', 'A -| B' or 'A -> B (AND)'");
    list.texts("--forbid", "EDGE", extend.forbidden, "Never add it; '*' stands for any element");
    list.count("--new-levels", extend.new_levels, 2, max_levels,
               "Levels of a new element (default: the model's commonest)");
    list.count("--new-start", extend.new_start, 0, max_levels - 1,
               "Start of every new element (default: 0, or the top for an input)");
}

void add_method_options(OptionList& list, ExtendOptions& options) {
    auto& search = options.search;
    list.count("--max-edges", search.max_edges, 1, 1000, "search, genetic: most edges to add");
    list.count("--max-trajectories", search.max_trajectories, 1, 1ULL << 50U,
               "search, genetic: start nothing new after this many runs");
    list.number("--edge-cost", search.edge_cost, 0, 1000,
                "search, genetic: share of one property that an edge must repair");
    list.number("--input-cost", search.input_cost, 0, 1000,
                "search, genetic: further cost of assuming a new input");
    list.flag("--no-new-inputs", search.no_new_inputs,
              "search, genetic: never assume that an unregulated new element is present");
    list.count("--beam", search.beam, 1, 1000, "search: models of each size to build on");
    list.number("--inflation", options.inflation, 1.1, 30,
                "accordion: higher gives smaller clusters");
    auto& clarinet = options.clarinet;
    list.choice("--frequency", clarinet.frequency, frequency_names,
                "clarinet: an event's frequency");
    list.choice("--pair-weight", clarinet.weight, weight_names,
                "clarinet: the weight to cluster by");
    list.count("--fc-threshold", clarinet.threshold, 0, 64,
               "clarinet: rarest frequency class to keep (default: the mean)");
    list.count("--layers", options.layers, 1, 100, "layered: how far out to go");
}

}  // namespace

OptionList extend_options(ExtendOptions& extend, CommonArguments& common) {
    OptionList list;
    add_model(list, extend.model).required = true;
    list.texts("--events", "FILE", extend.events,
               "Event lists or statements in any format, or folders or archives of them")
        .required = true;
    add_properties(list, extend.properties);
    list.choice("--method", extend.method, method_names, "How to choose edges");
    add_event_options(list, extend);
    add_method_options(list, extend);
    list.count("--folds", extend.folds, 2, 1000,
               "Cross-validate over the properties in this many parts")
        .fallback.clear();
    list.text("--gold", "FILE", extend.gold,
              "A model or edge list to measure precision and recall against");
    list.number("--delta", extend.tolerance, 0, 1, "Error that the delta score tolerates");
    add_sampling(list, extend.sampling);
    add_protocol(list, extend.model);
    add_common(list, common).required = true;
    return list;
}

}  // namespace tutti
