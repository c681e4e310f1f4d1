#include "workflow/run_options.hpp"

#include "base/core/text.hpp"

#include <tuple>
#include <utility>

namespace tutti {
namespace {

std::pair<std::size_t, std::size_t> parse_part(const std::string& text) {
    const auto numbers =
        mapped(split(text, "/"), [](std::string_view one) { return parse_count(one).value_or(0); });
    if (numbers.size() != 2 || numbers[0] < 1 || numbers[0] > numbers[1]) {
        throw InputError("write it as 3/8, counting from 1");
    }
    return {numbers[0], numbers[1]};
}

}  // namespace

OptionList bind_run(RunArguments& arguments) {
    OptionList list;
    list.text("CONFIG", "FILE", arguments.configuration,
              "TOML file with a command or a section for each stage, and perhaps a [scan]")
        .required = true;
    list.flag("--dry-run", arguments.dry_run,
              "Check all inputs and estimate the work, without doing it");
    list.text("--part", "I/N", arguments.part,
              "Do only the I-th of N parts of a scan, as one task of an array", parse_part);
    list.count("--merge", arguments.merge, 1, 1'000'000,
               "Make the table of a scan that was done in this many parts");
    add_common(list, arguments.common);
    return list;
}

RunArguments run_arguments_of(const std::vector<GivenOption>& given) {
    RunArguments arguments;
    const auto list = bind_run(arguments);
    list.check_keys(given);
    list.apply(given);
    std::tie(arguments.part_number, arguments.parts) = parse_part(arguments.part.value_or("1/1"));
    // The options that all commands share override the file's; a command ignores keys not its own.
    arguments.overrides = given;
    return arguments;
}

}  // namespace tutti
