#include <CLI/CLI.hpp>

#include "cli/command_line.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// One command as CLI11 knows it. CLI11 only collects the texts; the library reads them.
class Subcommand {
public:
    Subcommand(CLI::App& program, const CommandDescription& command)
        : app_(program.add_subcommand(command.name, command.purpose)) {
        app_->footer("Example:\n  tutti " + command.name + ' ' + command.example);
        for (const auto& option : command.options) {
            declared_.emplace_back(option.key(), declare(option));
        }
    }

    bool was_called() const { return app_->parsed(); }

    Request request() const {
        Request request{app_->get_name(), {}};
        for (const auto& [key, declared] : declared_) {
            if (declared->count() > 0) request.options.push_back({key, declared->results()});
        }
        return request;
    }

private:
    const CLI::Option* declare(const OptionDescription& option) {
        using Arity = OptionDescription::Arity;
        if (option.arity == Arity::flag) return app_->add_flag(option.name, option.help);
        auto* declared = app_->add_option(option.name, CLI::callback_t{}, option.help);
        if (option.arity == Arity::many) declared->expected(1, -1)->allow_extra_args();
        return declared->type_name(option.value_name)
            ->default_str(option.fallback)
            ->required(option.required);
    }

    CLI::App* app_;
    std::vector<std::pair<std::string, const CLI::Option*>> declared_;
};

}  // namespace

std::optional<Request> parse_command_line(int argc, const char* const* argv, std::ostream& help) {
    if (argc > 1 && argv[1][0] != '-') check_command_name(argv[1]);
    CLI::App program("Turns the biomedical literature into checked, executable models.", "tutti");
    program.set_version_flag("--version", "tutti " + std::string(version()));
    program.require_subcommand(0, 1);
    program.get_formatter()->column_width(38);
    std::vector<Subcommand> commands;
    for (const auto& command : describe_commands()) commands.emplace_back(program, command);

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request, help);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + "; see --help");
    }
    for (const auto& command : commands) {
        if (command.was_called()) return command.request();
    }
    throw InputError("name a command; see --help");
}

}  // namespace tutti
