#include <fmt/core.h>

#include "base/core/text.hpp"
#include "bltl/io/property_file.hpp"
#include "bltl/io/trace_file.hpp"
#include "engine/scores.hpp"
#include "features/check/page.hpp"
#include "features/check/tables.hpp"
#include "features/common/call.hpp"
#include "features/common/model_options.hpp"
#include "features/common/property_printing.hpp"
#include "features/common/property_table.hpp"
#include "model/names.hpp"
#include "tutti/check.hpp"

namespace tutti {
namespace {

struct Checked {
    Model model;
    std::vector<Property> properties;
    std::string heading;
    std::string note;
};

void check_usage(const CheckOptions& arguments) {
    if (arguments.model.path.empty() != arguments.traces.has_value()) {
        throw InputError("give either --model or --traces; see --help");
    }
    if (arguments.properties.has_value() == arguments.formula.has_value()) {
        throw InputError("give either --properties or --formula; see --help");
    }
    if (arguments.properties && arguments.scenario != CheckOptions{}.scenario) {
        throw InputError(
            "--scenario goes with --formula; a table of properties has a scenario column");
    }
    const auto& model = arguments.model;
    if (arguments.traces && (arguments.sampling.runs || arguments.sampling.test ||
                             !model.pins.empty() || !model.starts.empty())) {
        throw InputError(
            "saved traces are judged as they are; leave out --runs, --test, --pin and --start");
    }
}

Property formula_option(const std::string& text, const Model& model) {
    auto property =
        parse_at({"--formula"}, [&] { return parse_property(text, element_index(model)); });
    property.name = "formula";
    return property;
}

std::string heading_for(const Sampling& sampling) {
    if (sampling.runs || !sampling.test) {
        return fmt::format("Probabilities from {}, with 95% intervals",
                           counted(sampling.runs.value_or(default_runs), "run"));
    }
    if (is_estimator(*sampling.test)) return "The test's estimates, with its intervals";
    return "Verdicts, and the share of successes where the test stopped (add --runs for an "
           "unbiased one)";
}

Product product_of(const Provenance& provenance, const Checked& checked,
                   const Measurements& measured) {
    const auto& properties = checked.properties;
    const auto scores = scores_of(properties, measured);
    Json answer{{"properties", properties_json(properties, measured)}};
    if (scores) answer["average_error"] = scores->average_error;
    const auto rows = mapped(indices(properties.size()), [&](std::size_t i) {
        const auto& property = properties[i];
        return std::vector{property.name, describe(checked.model, property.condition),
                           property.text, with_interval(measured[i]),
                           verdict_of(property, measured[i])};
    });
    return {checked.heading + ":\n" + aligned(rows) + checked.note +
                (scores ? fmt::format("Average error: {:.3f}\n", scores->average_error) : ""),
            answer,
            check_results(provenance, checked.model, properties, measured),
            {},
            settling_warnings(properties, measured)};
}

Plan check_model(Inputs& inputs, const CommonArguments& common, const CheckOptions& arguments) {
    const auto model = load_model(inputs, arguments.model.path)->model();
    std::vector<Property> properties;
    if (arguments.formula) {
        properties.push_back(formula_option(*arguments.formula, model));
        properties[0].condition = {scenario_option(arguments.scenario, model),
                                   settings_of(arguments.model, model)};
    } else {
        properties =
            load_properties(inputs, arguments.properties.value(), arguments.model, model, model);
    }
    const Checked checked{model, properties, heading_for(sampling_of(arguments.sampling)),
                          random_start_note(model, conditions_of(properties))};
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        Checker checker(workers,
                        {{checked.model}, checked.properties, common.seed, arguments.model.scheme});
        workers.progress().begin("checking");
        return product_of(
            provenance, checked,
            measure(checker, std::vector<Variant>(1), sampling_of(arguments.sampling)).front());
    };
    const auto runs = static_cast<double>(arguments.sampling.runs.value_or(default_runs));
    return {
        inputs.provenance, common.output, compute,
        cost_of_run({{model}, properties, common.seed, arguments.model.scheme}, 1).core_seconds *
            runs};
}

/// All that can be known before the runs, from the names of their columns.
Checked checked_on(const std::vector<std::string>& variables, Inputs& inputs,
                   const CheckOptions& arguments) {
    const Model model{mapped(variables, [](const std::string& name) {
        return Element{name, {}, max_levels};
    })};
    return {model,
            arguments.formula
                ? std::vector{formula_option(*arguments.formula, model)}
                : read_properties(inputs.one("properties", arguments.properties.value()), model,
                                  nullptr),
            {},
            {}};
}

Plan check_traces(Inputs& inputs, const CommonArguments& common, const CheckOptions& arguments) {
    Checked checked;
    std::vector<std::vector<std::optional<bool>>> verdicts;  // for each property
    std::size_t runs = 0;
    for (const auto& file : inputs.all("traces", arguments.traces.value())) {
        read_traces(file, [&](const std::vector<std::string>& variables, const Trace& trace) {
            if (runs++ == 0) checked = checked_on(variables, inputs, arguments);
            if (variables != variables_of(checked.model)) {
                throw InputError({file.name},
                                 "lists other elements than the files before it; check them apart");
            }
            verdicts.resize(checked.properties.size());
            for (std::size_t i = 0; i < verdicts.size(); ++i) {
                const auto& property = checked.properties[i];
                verdicts[i].push_back(property.settled ? judge_trace(*property.settled, trace)
                                                       : judge_trace(property.formula, trace));
            }
        });
    }
    checked.heading =
        fmt::format("Probabilities from {}, with 95% intervals", counted(runs, "saved run"));
    const auto measured = mapped(indices(verdicts.size()), [&](std::size_t i) {
        return measure(checked.properties[i], verdicts[i]);
    });
    return {inputs.provenance, common.output,
            [=, provenance = inputs.provenance](Workers& /*unused*/) {
                return product_of(provenance, checked, measured);
            }};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const CheckOptions& arguments) {
    check_usage(arguments);
    return arguments.traces ? check_traces(inputs, common, arguments)
                            : check_model(inputs, common, arguments);
}

OptionList bind_check(Invocation& invocation) {
    auto& check = invocation.hold(prepare);
    OptionList list;
    add_model(list, check.model);
    list.text("--traces", "FILE", check.traces, "Saved runs to judge, in place of a model");
    add_properties(list, check.properties);
    list.text("--formula", "BLTL", check.formula, "One formula, in place of a table");
    add_scenario(list, check.scenario, "Scenario of --formula, from 0");
    add_sampling(list, check.sampling);
    add_protocol(list, check.model);
    add_common(list, invocation.common);
    return list;
}

}  // namespace

Feature check_feature() {
    return {.name = "check",
            .purpose = "Measure how often a model meets its properties",
            .example = "--model model.xlsx --formula 'G[900,1000](ERK==1)' --scenario 1",
            .bind = bind_check,
            .jobs = {Checker::job_kind()},
            .files = "probabilities.tsv properties.svg",
            .page = check_page()};
}

Result check(const Context& context, const CheckOptions& options, const CommonOptions& common) {
    return call_with(context, check_feature(), options, common);
}

}  // namespace tutti
