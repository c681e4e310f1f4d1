#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "workflow/features.hpp"
#include "workflow/run_command.hpp"

namespace tutti {
namespace {

[[noreturn]] void refuse_command(std::string_view name) {
    const auto names =
        mapped(describe_commands(), [](const CommandDescription& one) { return one.name; });
    throw InputError(
        fmt::format("{} is no command; did you mean '{}'?", excerpt(name), nearest(name, names)));
}

CommandDescription description_of(std::string_view name, std::string_view purpose,
                                  std::string_view example, const OptionList& list) {
    return {std::string(name),
            std::string(purpose),
            std::string(example),
            {list.options.begin(), list.options.end()}};
}

}  // namespace

// The one list of features. Each defines `<name>_feature()` in its own folder.
// clang-format off
#define TUTTI_FEATURES(FEATURE) \
    FEATURE(read) \
    FEATURE(assemble) \
    FEATURE(belief) \
    FEATURE(resources) \
    FEATURE(extend) \
    FEATURE(check) \
    FEATURE(simulate) \
    FEATURE(screen) \
    FEATURE(convert) \
    FEATURE(mine) \
    FEATURE(mutex) \
    FEATURE(codependency) \
    FEATURE(yield) \
    FEATURE(report)
// clang-format on

#define TUTTI_DECLARE(name) Feature name##_feature();
TUTTI_FEATURES(TUTTI_DECLARE)

std::span<const Feature> all_features() {
#define TUTTI_LIST(name) name##_feature(),
    static const std::array features{TUTTI_FEATURES(TUTTI_LIST)};
    return features;
}

const Feature& feature_named(std::string_view name) {
    const auto features = all_features();
    const auto found = std::ranges::find(features, lower_case(name), &Feature::name);
    if (found == features.end()) refuse_command(name);
    return *found;
}

void check_command_name(std::string_view name) {
    if (name != "run" && std::ranges::count(all_features(), name, &Feature::name) == 0) {
        refuse_command(name);
    }
}

std::vector<CommandDescription> describe_commands() {
    auto commands = mapped(all_features(), [](const Feature& feature) {
        Invocation defaults;
        return description_of(feature.name, feature.purpose, feature.example,
                              feature.bind(defaults));
    });
    RunArguments defaults;
    commands.push_back(description_of(
        "run", "Run a pipeline from papers to a model, a command or a scan, from a file",
        "pipeline.toml", bind_run(defaults)));
    return commands;
}

Result call(const Context& context, std::string_view command,
            const std::vector<GivenOption>& options) {
    return command == "run" ? run_configuration(context, options)
                            : call_feature(context, feature_named(command), options);
}

}  // namespace tutti
