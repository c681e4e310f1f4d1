#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"
#include "tutti/model/model.hpp"

namespace tutti {
namespace {

/// Options that cannot affect results are kept out of results.h5 by their group.
constexpr const char* running_group = "Running and output";

/// Reads numbers as tables do: "1e4" is 10000, "010" is ten and "nan" is nothing.
CLI::Validator number_from(double lowest, double highest) {
    const auto range = fmt::format("from {} to {}", lowest, highest);
    return {[=](std::string& text) -> std::string {
                const auto value = parse_number(text);
                if (!value || *value < lowest || *value > highest) return "give a number " + range;
                text = fmt::format("{}", *value);
                return {};
            },
            ""};
}

CLI::Validator count_from(std::uint32_t lowest, std::uint32_t highest) {
    return {[=](std::string& text) -> std::string {
                const auto value = parse_count(text);
                if (!value || *value < lowest || *value > highest) {
                    return fmt::format("give a whole number from {} to {}", lowest, highest);
                }
                text = std::to_string(*value);
                return {};
            },
            ""};
}

CLI::Option* add_common(CLI::App& app, CommonArguments& common) {
    app.add_option("--seed", common.seed, "Seed of all random runs")->capture_default_str();
    app.add_option("--threads", common.threads, "Threads on each rank (default: all that are allowed)")
        ->transform(count_from(1, 1024))
        ->group(running_group);
    app.add_flag("--json", common.json, "Print one JSON object in place of the summary")
        ->group(running_group);
    return app.add_option("-o,--output", common.output, "Folder for the results")
        ->type_name("DIR")
        ->group(running_group);
}

void add_model(CLI::App& app, std::string& model) {
    app.add_option("--model", model, "BioRECIPE model (.xlsx, CSV or TSV)")->type_name("FILE")->required();
}

template <class Path>
CLI::Option* add_properties(CLI::App& app, Path& path) {
    return app.add_option("--properties", path, "Table of name, scenario, formula and goal")
        ->type_name("FILE");
}

void add_sampling(CLI::App& app, Sampling& sampling) {
    app.add_option("--runs", sampling.runs,
                   fmt::format("Runs behind each reported probability (default: {})", default_runs))
        ->transform(count_from(1, 1'000'000'000));
    app.add_option_function<std::string>(
        "--test",
        [&](const std::string& text) {
            sampling.test = parse_at({"--test"}, [&] { return parse_test(text); });
        },
        R"(Sample until a test stops: "SPRT 0.9 1000 0.01" or "BEST 0.05 0.9 1 1")");
}

CLI::App* add_check(CLI::App& program, CommonArguments& common, CheckArguments& check) {
    auto& app = *program.add_subcommand("check", "Measure how often a model meets its properties");
    app.footer("Example:\n  tutti check --model model.xlsx --formula 'F[500]G[50](ERK==1)' --scenario 1");
    add_model(app, check.model);
    auto* properties = add_properties(app, check.properties);
    auto* formula = app.add_option("--formula", check.formula, "One formula, in place of a table");
    formula->excludes(properties);
    app.add_option("--scenario", check.scenario, "Scenario of --formula, from 0")
        ->type_name("INT")
        ->capture_default_str()
        ->needs(formula);
    add_sampling(app, check.sampling);
    add_common(app, common);
    return &app;
}

void add_method_options(CLI::App& app, ExtendOptions& options) {
    const auto add = [&](const char* group, const char* name, auto& value, const char* help,
                         const CLI::Validator& range) {
        app.add_option(name, value, help)->capture_default_str()->transform(range)->group(group);
    };
    auto& search = options.search;
    add("Search", "--max-edges", search.max_edges, "Most edges to add", count_from(1, 1000));
    add("Search", "--edge-cost", search.edge_cost, "Share of one property that an edge must repair",
        number_from(0, 1000));
    add("Search", "--input-cost", search.input_cost, "Further cost of assuming a new input",
        number_from(0, 1000));
    app.add_flag_callback("--no-new-inputs", [&] { search.new_inputs = false; },
                          "Never assume that an unregulated new element is present")
        ->group("Search");
    add("ACCORDION", "--inflation", options.inflation, "Higher gives smaller clusters",
        number_from(1.1, 30));
    add("ACCORDION", "--delta", options.tolerance, "Error that the delta score tolerates",
        number_from(0, 1));
}

CLI::App* add_extend(CLI::App& program, CommonArguments& common, ExtendArguments& extend) {
    auto& app = *program.add_subcommand(
        "extend", "Add literature events to a model until it meets its properties");
    app.footer("Example:\n  tutti extend --model model.xlsx --events events.csv "
               "--properties properties.tsv -o out");
    add_model(app, extend.model);
    app.add_option("--events", extend.events, "Event lists, or folders or archives of them")
        ->type_name("FILE")
        ->required();
    add_properties(app, extend.properties)->required();
    app.add_option_function<std::string>(
           "--method",
           [&](const std::string& name) {
               extend.options.method = name == "search" ? Method::search : Method::accordion;
           },
           "How to choose edges")
        ->transform(CLI::IsMember({"search", "accordion"}, CLI::ignore_case))
        ->default_str("search");
    app.add_flag("--swap-events", extend.swap_events, "Exchange regulator and regulated in every event");
    app.add_flag("--use-contradictions", extend.options.use_contradictions,
                 "Also try events whose sign contradicts an edge of the model");
    app.add_option("--new-levels", extend.new_levels,
                   "Levels of a new element (default: the model's commonest)")
        ->transform(count_from(2, max_levels));
    app.add_option("--new-start", extend.new_start,
                   "Start of every new element (default: 0, or the top for an input)")
        ->transform(count_from(0, max_levels - 1));
    add_sampling(app, extend.options.sampling);
    add_method_options(app, extend.options);
    add_common(app, common)->required();
    return &app;
}

Provenance provenance_of(const CLI::App& command, Seed seed) {
    Provenance provenance{command.get_name(), TUTTI_VERSION, seed};
    for (const auto* option : command.get_options()) {
        if (option == command.get_help_ptr() || option->get_group() == running_group) continue;
        provenance.options.emplace_back(
            option->get_single_name(), option->count() == 0
                                           ? option->get_default_str()
                                           : fmt::format("{}", fmt::join(option->results(), "\n")));
    }
    return provenance;
}

}  // namespace

std::optional<Invocation> parse_command_line(int argc, const char* const* argv) {
    CLI::App program("Turns the biomedical literature into checked, executable models.", "tutti");
    program.set_version_flag("--version", "tutti " TUTTI_VERSION);
    program.require_subcommand(0, 1);

    CommonArguments common;
    ExtendArguments extend;
    CheckArguments check;
    const auto* extend_app = add_extend(program, common, extend);
    add_check(program, common, check);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    if (program.get_subcommands().empty()) throw InputError("name a command; see --help");

    const auto* command = program.get_subcommands().front();
    common.provenance = provenance_of(*command, common.seed);
    if (command == extend_app) return Invocation{common, extend};
    return Invocation{common, check};
}

}  // namespace tutti
