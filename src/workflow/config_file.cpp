#include "workflow/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"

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
        configuration_.folder = std::filesystem::absolute(name_).parent_path();
        find_stages();
        configuration_.unvaried_stages = stages_.size();
        for_each_entry(root_, [&](const Entry& entry, const toml::node& node) {
            configuration_.options.push_back({entry.key, values_of(*entry.option, node)});
        });
        if (const auto* scan = root_["scan"].as_table()) {
            for_each_entry(*scan, [&](const Entry& entry, const toml::node& node) {
                configuration_.axes.push_back({entry.key, scanned_values(*entry.option, node)});
                configuration_.unvaried_stages =
                    std::min(configuration_.unvaried_stages, entry.first_stage);
                if (configuration_.points() > most_points) {
                    fail(node, "the scan has over a million points; narrow it");
                }
            });
        }
        return configuration_;
    }

private:
    /// A command's options, bound to arguments that serve only to try values on.
    struct Stage {
        Invocation trial;
        std::vector<Option> options;
    };

    struct Entry {
        std::string key;
        const Option* option;
        std::size_t first_stage;
    };

    void find_stages() {
        const auto add = [&](const Feature& kind) {
            configuration_.stages.emplace_back(kind.name);
            auto& stage = stages_.emplace_back();
            stage.options = kind.bind(stage.trial).options;
        };
        if (const auto* command = root_.get("command")) {
            add(*parse_at(place_of(command->source()),
                          [&] { return &feature_named(text_of(*command)); }));
            return;
        }
        configuration_.is_pipeline = true;
        for (const auto name : pipeline_stages) {
            const auto is_it = [&](const auto& entry) {
                return is_one_of(entry.first.str(), {name});
            };
            if (std::any_of(root_.begin(), root_.end(), is_it)) add(feature_named(name));
        }
        if (stages_.empty()) {
            throw InputError(
                {name_},
                R"(the command is missing; add a line such as command = "extend", or a section such as [read] for each stage of a pipeline)");
        }
    }

    void for_each_entry(const toml::table& table, const auto& visit) const {
        const auto& names = configuration_.stages;
        for (const auto& [key, node] : table) {
            if (&table == &root_ && (key == "command" || (key == "scan" && node.is_table()))) {
                continue;
            }
            const std::size_t stage =
                std::ranges::find(names, lower_case(key.str())) - names.begin();
            if (!configuration_.is_pipeline || stage == names.size()) {
                visit(entry_for(key, 0, names.size()), node);
                continue;
            }
            if (!node.is_table()) {
                fail(node, fmt::format("make this a section, [{}]", names[stage]));
            }
            for (const auto& [own_key, own_node] : *node.as_table()) {
                auto entry = entry_for(own_key, stage, stage + 1);
                if (!entry.option->affects_results && entry.key != "cache") {
                    fail(own_node,
                         "this option is for the whole pipeline; move it above the first section");
                }
                entry.key = names[stage] + '.' + entry.key;
                visit(entry, own_node);
            }
        }
    }

    Place place_of(const toml::source_region& source) const {
        return place_of_line(name_, source.begin.line);
    }

    [[noreturn]] void fail(const toml::node& node, std::string_view message) const {
        throw InputError(place_of(node.source()), message);
    }

    Entry entry_for(const toml::key& key, std::size_t first_stage, std::size_t end_stage) const {
        std::vector<std::string> known{"scan"};
        for (auto stage = first_stage; stage < end_stage; ++stage) {
            for (const auto& option : stages_[stage].options) {
                // Stages that read different things by position cannot share them.
                if (!option.name.starts_with('-') && end_stage - first_stage > 1) continue;
                if (name_key(option.key()) == name_key(key.str())) {
                    return {option.key(), &option, stage};
                }
                known.push_back(option.key());
            }
        }
        if (configuration_.is_pipeline) {
            known.insert(known.end(), pipeline_stages.begin(), pipeline_stages.end());
        }
        throw InputError(
            place_of(key.source()),
            fmt::format("{} is not an option of {}; did you mean '{}'?", excerpt(key.str()),
                        end_stage - first_stage > 1 ? "these stages" : "this command",
                        nearest(key.str(), known)));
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
        const auto path =
            std::filesystem::absolute(std::filesystem::path(name_).parent_path() / text)
                .lexically_normal();
        if (option.is_path() ||
            (option.value_name == "NAME|FILE" && std::filesystem::exists(path))) {
            text = path;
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

    std::vector<std::vector<std::string>> scanned_values(const Option& option,
                                                         const toml::node& node) const {
        if (!option.affects_results) {
            fail(node, "this option cannot change a result; move it above [scan]");
        }
        if (const auto* list = node.as_array(); list != nullptr && !list->empty()) {
            return mapped(*list, [&](const toml::node& item) { return values_of(option, item); });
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
        return mapped(indices(count), [&](std::size_t i) {
            return std::vector{checked(
                option, node, fmt::format("{:.14g}", *from + step * static_cast<double>(i)))};
        });
    }

    std::string name_;
    toml::table root_;
    Configuration configuration_;
    std::deque<Stage> stages_;  ///< which must not move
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

std::vector<GivenOption> options_of_stage(const std::vector<GivenOption>& given,
                                          std::string_view stage) {
    auto options = given;
    const auto prefix = fmt::format("{}.", stage);
    for (const auto& [key, values] : given) {
        if (key.starts_with(prefix)) options.push_back({key.substr(prefix.size()), values});
    }
    return options;
}

Configuration read_configuration(const InputFile& file) {
    return ConfigReader(file).read();
}

}  // namespace tutti
