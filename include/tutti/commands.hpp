#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

/// One option of a command, for help texts and bindings.
struct OptionDescription {
    enum class Arity : std::uint8_t { flag, one, many };

    std::string name;        ///< "--runs", or "IN" for one that is known by its position
    std::string value_name;  ///< "FILE", "N", "NAME=LEVEL"
    std::string help;
    Arity arity = Arity::one;
    std::string fallback{};  ///< the default, as text
    bool required = false;

    /// "runs", "output" or "in": its name in a call, in a configuration file and in results.h5.
    std::string key() const;
    bool is_path() const { return value_name == "FILE" || value_name == "DIR"; }
};

struct CommandDescription {
    std::string name;
    std::string purpose;
    std::string example;  ///< arguments for the command line
    std::vector<OptionDescription> options;
};

/// Every command, `run` too.
std::vector<CommandDescription> describe_commands();

/// An option's key, and the texts given for it.
struct GivenOption {
    std::string key;
    std::vector<std::string> values;

    void fields(auto&& visit) { visit(key, values); }
};

/// Runs a command by its name, with options as the command line spells them. It does what the
/// command's own function does. Throws `InputError` for bad input, and `Stopped`.
Result call(const Context& context, std::string_view command,
            const std::vector<GivenOption>& options);

/// Throws, suggesting the nearest, unless there is a command of this name.
void check_command_name(std::string_view name);

/// Such as "0.1.0".
std::string_view version();

}  // namespace tutti
