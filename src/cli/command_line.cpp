#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "tutti/error.hpp"

namespace tutti {
namespace {

/// One command as CLI11 knows it. CLI11 only collects the texts; the options themselves read them.
class Subcommand {
public:
    Subcommand(CLI::App& program, std::string_view name, std::string_view purpose,
               std::string_view example, const OptionList& list)
        : app_(program.add_subcommand(std::string(name), std::string(purpose))) {
        app_->footer(fmt::format("Example:\n  tutti {} {}", name, example));
        for (const auto& option : list.options) {
            declared_.emplace_back(option.key(), declare(option));
        }
    }

    bool was_called() const { return app_->parsed(); }

    std::vector<GivenOption> given() const {
        std::vector<GivenOption> options;
        for (const auto& [key, declared] : declared_) {
            if (declared->count() > 0) options.push_back({key, declared->results()});
        }
        return options;
    }

private:
    const CLI::Option* declare(const Option& option) {
        if (option.arity == Option::Arity::flag) return app_->add_flag(option.name, option.help);
        auto* declared = app_->add_option(option.name, CLI::callback_t{}, option.help);
        if (option.arity == Option::Arity::many) declared->expected(1, -1)->allow_extra_args();
        return declared->type_name(option.value_name)
            ->default_str(option.fallback)
            ->required(option.required);
    }

    CLI::App* app_;
    std::vector<std::pair<std::string, const CLI::Option*>> declared_;
};

}  // namespace

std::optional<Request> parse_command_line(int argc, const char* const* argv) {
    CLI::App program("Turns the biomedical literature into checked, executable models.", "tutti");
    program.set_version_flag("--version", "tutti " TUTTI_VERSION);
    program.require_subcommand(0, 1);
    program.get_formatter()->column_width(38);
    const auto commands = mapped(command_kinds(), [&](const CommandKind& kind) {
        Invocation defaults;
        return Subcommand(program, kind.name, kind.purpose, kind.example, kind.bind(defaults));
    });
    RunArguments defaults;
    const Subcommand run(program, "run",
                         "Run a pipeline from papers to a model, a command or a scan, from a file",
                         "pipeline.toml", bind_run(defaults));

    if (argc > 1 && argv[1][0] != '-') {
        const auto names = mapped(program.get_subcommands({}),
                                  [](const CLI::App* command) { return command->get_name(); });
        if (std::ranges::count(names, argv[1]) == 0) refuse_command(argv[1], names);
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    if (run.was_called()) return run_arguments_of(run.given());
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].was_called()) return invocation_of(command_kinds()[i], commands[i].given());
    }
    throw InputError("name a command; see --help");
}

}  // namespace tutti
