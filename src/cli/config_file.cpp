#include "cli/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_points = 1'000'000;

class ConfigReader {
public:
    explicit ConfigReader(const InputFile& file) : name_(file.name) {
        try {
            root_ = toml::parse(decode_text(file));
        } catch (const toml::parse_error& error) {
            throw InputError(
                place_of(error.source()),
                fmt::format("{}; this must be TOML, with text in quotes", error.description()));
        }
    }

    Configuration read() {
        const auto* command = root_.get("command");
        if (command == nullptr) {
            throw InputError({name_},
                             R"(the command is missing; add a line such as command = "extend")");
        }
        Configuration configuration{text_of(*command), {}, {}};
        const auto& kind = *parse_at(place_of(command->source()),
                                     [&] { return &command_named(configuration.command); });
        options_ = kind.bind(trial_).options;

        for (const auto& [key, node] : root_) {
            if (key == "command" || (key == "scan" && node.is_table())) continue;
            const auto& option = option_for(key);
            configuration.options.push_back({option.key(), values_of(option, node)});
        }
        if (const auto* scan = root_["scan"].as_table()) {
            for (const auto& [key, node] : *scan) {
                configuration.axes.push_back(axis(option_for(key), node));
                if (configuration.points() > most_points) {
                    fail(node, "the scan has over a million points; narrow it");
                }
            }
        }
        return configuration;
    }

private:
    Place place_of(const toml::source_region& source) const {
        return place_of_line(name_, source.begin.line);
    }

    [[noreturn]] void fail(const toml::node& node, std::string_view message) const {
        throw InputError(place_of(node.source()), message);
    }

    const Option& option_for(const toml::key& key) const {
        auto names = mapped(options_, [](const Option& option) { return option.key(); });
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (name_key(names[i]) == name_key(key.str())) return options_[i];
        }
        names.emplace_back("scan");
        throw InputError(place_of(key.source()),
                         fmt::format("{} is not an option of this command; did you mean '{}'?",
                                     excerpt(key.str()), nearest(key.str(), names)));
    }

    std::string text_of(const toml::node& node) const {
        if (const auto* text = node.as_string()) return text->get();
        if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
        if (const auto* count = node.as_integer()) return std::to_string(count->get());
        if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
        fail(node, "give a text, a number, true or false here");
    }

    /// Each value is tried at once, so that a fault is reported with its line.
    std::string checked(const Option& option, const toml::node& node, std::string text) const {
        if (option.is_path()) {
            text = std::filesystem::absolute(std::filesystem::path(name_).parent_path() / text)
                       .lexically_normal();
        }
        parse_at(place_of(node.source()), [&] { option.take(text); });
        return text;
    }

    std::vector<std::string> values_of(const Option& option, const toml::node& node) const {
        const auto* list = node.as_array();
        if (list == nullptr) return {checked(option, node, text_of(node))};
        if (option.arity != Option::Arity::many) {
            fail(node, "this option takes one value; put the list under [scan] to try each");
        }
        return mapped(*list,
                      [&](const toml::node& item) { return checked(option, item, text_of(item)); });
    }

    Axis axis(const Option& option, const toml::node& node) const {
        if (!option.affects_results) {
            fail(node, "this option cannot change a result; move it above [scan]");
        }
        if (const auto* list = node.as_array(); list != nullptr && !list->empty()) {
            return {option.key(),
                    mapped(*list, [&](const toml::node& item) { return values_of(option, item); })};
        }
        const toml::node_view range(node);
        const auto from = range["from"].value<double>();
        const auto to = range["to"].value<double>();
        const double step = range["step"].value_or(1.0);
        const bool sound = from && to &&
                           node.as_table()->size() == (range["step"].is_number() ? 3 : 2) &&
                           step > 0 && *to >= *from;
        if (!sound || !((*to - *from) / step < most_points)) {
            fail(node,
                 "give a list, or a range such as { from = 1, to = 5, step = 0.5 } of under a "
                 "million values");
        }
        // 0.1 + 0.2 must neither miss the end of the range nor show its rounding.
        const auto count = static_cast<std::size_t>((*to - *from) / step + 1e-9) + 1;
        return {
            option.key(), mapped(indices(count), [&](std::size_t i) {
                return std::vector{checked(
                    option, node, fmt::format("{:.14g}", *from + step * static_cast<double>(i)))};
            })};
    }

    std::string name_;
    toml::table root_;
    Invocation trial_;
    std::vector<Option> options_;
};

}  // namespace

std::size_t Configuration::points() const {
    std::size_t count = 1;
    for (const auto& axis : axes) count *= axis.values.size();
    return count;
}

std::vector<GivenOption> Configuration::point(std::size_t number) const {
    std::vector<GivenOption> given(axes.size());
    for (auto i = axes.size(); i-- > 0; number /= axes[i].values.size()) {
        given[i] = {axes[i].option, axes[i].values[number % axes[i].values.size()]};
    }
    return given;
}

Configuration read_configuration(const InputFile& file) {
    return ConfigReader(file).read();
}

}  // namespace tutti
