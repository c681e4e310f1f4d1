#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "bltl/io/trace_file.hpp"
#include "features/common/call.hpp"
#include "features/common/model_options.hpp"
#include "features/common/property_printing.hpp"
#include "features/simulate/page.hpp"
#include "features/simulate/tables.hpp"
#include "features/simulate/trajectories.hpp"
#include "tutti/simulate.hpp"

namespace tutti {
namespace {

constexpr std::size_t end_states_shown = 5;

Row steps_of(const SimulateOptions& arguments, const Model& model, const Protocol& protocol) {
    if (protocol.scheme != Scheme::fixed_updates) {
        return arguments.steps.value_or(usual_steps(model));
    }
    const auto listed = std::ranges::min(protocol.orders, {}, &std::vector<ElementId>::size).size();
    if (arguments.steps > listed) {
        throw InputError({"--steps"}, fmt::format("the order lists only {}; ask for no more",
                                                  counted(listed, "step")));
    }
    return arguments.steps.value_or(listed);
}

Simulation simulation_of(Inputs& inputs, const CommonArguments& common,
                         const SimulateOptions& arguments) {
    const auto model = load_model(inputs, arguments.model.path)->model();
    Protocol protocol{
        common.seed,
        {scenario_option(arguments.scenario, model), settings_of(arguments.model, model)},
        arguments.model.scheme};
    if (arguments.order.has_value() != (protocol.scheme == Scheme::fixed_updates)) {
        throw InputError("--scheme fixed_updates and --order go together; give both or neither");
    }
    if (arguments.order) {
        protocol.orders = read_orders(inputs.one("order", *arguments.order), model);
    }
    const auto steps = steps_of(arguments, model, protocol);
    constexpr std::size_t usual_rows = 200;
    return {model, protocol, steps,
            arguments.every.value_or(std::max<Row>(divide_up(steps, usual_rows), 1))};
}

Json as_json(const Model& model, Scheme scheme, const TimeCourse& course) {
    auto final_means = Json::object();
    for (std::size_t id = 0; id < model.size(); ++id) {
        final_means[model.elements[id].variable] = course.mean(course.rows.size() - 1, id).mean;
    }
    auto states = Json::array();
    for (const auto& state :
         std::span(course.end_states).first(std::min(course.end_states.size(), end_states_shown))) {
        states.push_back({{"probability", Tally{state.runs, course.runs}.fraction()},
                          {"fixed_point", state.fixed_point},
                          {"active_elements", describe(model, state)}});
    }
    return Json({{"runs", course.runs},
                 {"steps", course.rows.back()},
                 {"scheme", name_of(scheme)},
                 {"final", final_means},
                 {"end_states", states}});
}

std::string as_text(const Model& model, const TimeCourse& course) {
    Rows rows;
    std::uint64_t others = course.runs;
    for (const auto& state :
         std::span(course.end_states).first(std::min(course.end_states.size(), end_states_shown))) {
        const auto active = describe(model, state);
        rows.push_back({with_interval(measurement_of({state.runs, course.runs})),
                        state.fixed_point ? "fixed point" : "moving",
                        active.empty() ? "all at 0" : shortened(active, 70)});
        others -= state.runs;
    }
    if (others > 0) {
        rows.push_back({with_interval(measurement_of({others, course.runs})), "other states"});
    }
    return fmt::format("{} of {} ended in:\n{}", counted(course.runs, "run"),
                       counted(course.rows.back(), "step"), aligned(rows));
}

Plan prepare(Inputs inputs, const CommonArguments& common, const SimulateOptions& arguments) {
    const auto simulation = simulation_of(inputs, common, arguments);
    std::vector<ElementId> plotted;
    for (const auto& names : arguments.plotted) {
        for (const auto name : split(names, ",")) {
            plotted.push_back(
                parse_at({"--plot"}, [&] { return find_element(simulation.model, name); }));
        }
    }
    std::vector<OutputFile> files;
    if (arguments.trajectories > 0 || arguments.trace_format != TraceFormat::tsv) {
        const auto runs = arguments.trajectories > 0 ? arguments.trajectories : arguments.runs;
        files.push_back(trajectory_file(simulation, runs, arguments.trace_format));
    }

    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        const auto& model = simulation.model;
        const auto course = simulate(workers, simulation, arguments.runs);
        return Product{
            as_text(model, course) +
                fmt::format("These states are a sample: others may exist that no run reached.\n"
                            "Under the scheme '{}', {}.\n",
                            name_of(simulation.protocol.scheme),
                            meaning_of_a_step(simulation.protocol.scheme)) +
                random_start_note(model, std::array{simulation.protocol.condition}) +
                fmt::format("Wrote time_course.tsv, end_states.tsv and report.html in {}.\n",
                            *common.output),
            as_json(model, simulation.protocol.scheme, course),
            simulation_results(provenance, model, course, plotted), files};
    };
    return {inputs.provenance,
            common.output,
            compute,
            scalar_step_seconds * simulation.steps * static_cast<double>(arguments.runs),
            {},
            mapped(files, [](const OutputFile& file) { return file.name; })};
}

OptionList bind_simulate(Invocation& invocation) {
    auto& simulate = invocation.hold(prepare);
    OptionList list;
    add_model(list, simulate.model).required = true;
    add_scenario(list, simulate.scenario, "Which of the model's start states, from 0");
    list.count("--steps", simulate.steps, 0, max_steps,
               "Length of a run (default: 1000, or more for a large model)");
    list.count("--runs", simulate.runs, 1, max_runs, "How many runs");
    list.count("--every", simulate.every, 1, max_steps,
               "Steps between the rows of the time course (default: about 200 rows)");
    add_protocol(list, simulate.model, Scheme::fixed_updates);
    list.text("--order", "FILE", simulate.order,
              "The elements to update under fixed_updates (DiSH's format 7)");
    list.count("--trajectories", simulate.trajectories, 0, max_runs,
               "Also write this many single runs, step by step");
    list.choice("--trace-format", simulate.trace_format, trace_format_names, "Format of those");
    list.texts("--plot", "NAME", simulate.plotted,
               "Elements to plot (default: those that vary most)");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature simulate_feature() {
    return {.name = "simulate",
            .purpose = "Follow a model's levels over time, and list the states that it ends in",
            .example = "--model model.bnet --pin AKT=0 --steps 2000 -o out",
            .bind = bind_simulate,
            .jobs = {simulation_job_kind()},
            .files = "end_states.tsv time_course.tsv time_course.svg",
            .page = simulate_page()};
}

Result simulate(const Context& context, const SimulateOptions& options,
                const CommonOptions& common) {
    return call_with(context, simulate_feature(), options, common);
}

}  // namespace tutti
