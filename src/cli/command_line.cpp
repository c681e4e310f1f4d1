#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <deque>

#include "cli/command_options.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

/// One command as CLI11 knows it.
class Subcommand {
public:
    Subcommand(CLI::App& program, const CommandKind& kind)
        : app_(*program.add_subcommand(std::string(kind.name), std::string(kind.purpose))),
          options_(kind.bind(invocation_).options) {
        app_.footer(fmt::format("Example:\n  tutti {} {}", kind.name, kind.example));
        for (const auto& option : options_) parsed_.push_back(declare(option));
    }

    bool was_called() const { return app_.parsed(); }

    Invocation invocation() {
        auto& provenance = invocation_.common.provenance;
        for (std::size_t i = 0; i < options_.size(); ++i) {
            const auto& option = options_[i];
            const auto& values = parsed_[i]->results();
            for (const auto& value : values)
                parse_at({parsed_[i]->get_name()}, [&] { option.take(value); });
            if (!option.affects_results) continue;
            provenance.options.emplace_back(
                parsed_[i]->get_single_name(),
                values.empty() ? option.fallback : joined(values, "\n"));
        }
        provenance.command = app_.get_name();
        provenance.program_version = TUTTI_VERSION;
        provenance.seed = invocation_.common.seed;
        return invocation_;
    }

private:
    const CLI::Option* declare(const Option& option) {
        if (option.arity == Option::Arity::flag) return app_.add_flag(option.name, option.help);
        auto* declared = app_.add_option(option.name, CLI::callback_t{}, option.help);
        if (option.arity == Option::Arity::many) declared->expected(1, -1)->allow_extra_args();
        return declared->type_name(option.value_name)
            ->default_str(option.fallback)
            ->required(option.required);
    }

    CLI::App& app_;
    Invocation invocation_;
    std::vector<Option> options_;
    std::vector<const CLI::Option*> parsed_;
};

}  // namespace

std::optional<Invocation> parse_command_line(int argc, const char* const* argv) {
    CLI::App program("Turns the biomedical literature into checked, executable models.", "tutti");
    program.set_version_flag("--version", "tutti " TUTTI_VERSION);
    program.require_subcommand(0, 1);
    program.get_formatter()->column_width(38);
    std::deque<Subcommand> commands;
    for (const auto& kind : command_kinds()) commands.emplace_back(program, kind);

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    for (auto& command : commands) {
        if (command.was_called()) return command.invocation();
    }
    throw InputError("name a command; see --help");
}

}  // namespace tutti
