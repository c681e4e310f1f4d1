#include "features/common/option_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {

std::string OptionDescription::key() const {
    const auto dashes = name.rfind("--");
    return lower_case(dashes == std::string::npos ? name : name.substr(dashes + 2));
}

std::vector<std::pair<std::string, std::string>> OptionList::apply(
    const std::vector<GivenOption>& given) const {
    std::vector<std::pair<std::string, std::string>> settings;
    for (const auto& option : options) {
        const auto key = option.key();
        const auto last = std::find_if(given.rbegin(), given.rend(),
                                       [&](const GivenOption& one) { return one.key == key; });
        const auto values = last == given.rend() ? std::vector<std::string>{} : last->values;
        if (values.empty() && option.required) {
            throw InputError(fmt::format("'{}' is required; add it", key));
        }
        for (const auto& value : values) parse_at({"--" + key}, [&] { option.take(value); });
        if (option.affects_results) {
            settings.emplace_back(key, values.empty() ? option.fallback : joined(values, "\n"));
        }
    }
    return settings;
}

void OptionList::check_keys(const std::vector<GivenOption>& given) const {
    const auto keys = mapped(options, [](const Option& option) { return option.key(); });
    for (const auto& [key, values] : given) {
        if (std::ranges::count(keys, key) > 0) continue;
        throw InputError(
            fmt::format("{} is no option; did you mean '{}'?", excerpt(key), nearest(key, keys)));
    }
}

std::vector<GivenOption> OptionList::values() const {
    return mapped(options, [](const Option& option) {
        return GivenOption{option.key(), option.value()};
    });
}

Option& OptionList::add(std::string_view name, std::string_view value_name, std::string_view help) {
    return options.emplace_back(
        Option{{std::string(name), std::string(value_name), std::string(help)}, {}, {}});
}

Option& OptionList::texts(std::string_view name, std::string_view value_name,
                          std::vector<std::string>& target, std::string_view help,
                          const Check& check) {
    auto& option = add(name, value_name, help);
    option.take = [&target, check](const std::string& text) {
        if (check) check(text);
        target.push_back(text);
    };
    option.value = [&target] { return target; };
    option.arity = Option::Arity::many;
    return option;
}

Option& OptionList::flag(std::string_view name, bool& target, std::string_view help) {
    const auto parse = [](const std::string& text) {
        if (!is_one_of(text, {"true", "false"})) {
            throw InputError("give true or false, or no value");
        }
        return is_one_of(text, {"true"});
    };
    auto& option =
        bind(name, "", target, help, parse, [](bool is_set) { return is_set ? "true" : "false"; });
    option.arity = Option::Arity::flag;
    return option;
}

Option& OptionList::number(std::string_view name, double& target, double lowest, double highest,
                           std::string_view help) {
    const auto parse = [=](const std::string& text) {
        const auto value = parse_number(text);
        if (!value || *value < lowest || *value > highest) {
            throw InputError(fmt::format("{} does not fit; give a number from {} to {}",
                                         excerpt(text), lowest, highest));
        }
        return *value;
    };
    return bind(name, "X", target, help, parse,
                [](double value) { return fmt::format("{}", value); });
}

Option& OptionList::share(std::string_view name, std::optional<double>& target,
                          std::string_view help) {
    return bind(
        name, "X", target, help, [](const std::string& text) { return parse_probability(text); },
        [](double value) { return fmt::format("{}", value); });
}

/// A value that this command does not offer is then refused like any unknown name.
std::string OptionList::name_at(std::size_t place, std::span<const std::string_view> names) {
    return place < names.size() ? std::string(names[place]) : std::to_string(place);
}

std::uint64_t OptionList::to_count(const std::string& text, std::uint64_t lowest,
                                   std::uint64_t highest) {
    // Plain digits may fill 64 bits; "1e6" is read as tables read it.
    std::uint64_t digits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), digits);
    std::optional<std::uint64_t> value = parse_count(text);
    if (error == std::errc{} && *end == '\0') value = digits;
    if (!value || *value < lowest || *value > highest) {
        throw InputError(fmt::format("{} does not fit; give a whole number from {} to {}",
                                     excerpt(text), lowest, highest));
    }
    return *value;
}

std::size_t OptionList::to_choice(const std::string& text,
                                  std::span<const std::string_view> names) {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return is_one_of(text, {name}); });
    if (found == names.end()) {
        throw InputError(
            fmt::format("{} is not known; choose from {}", excerpt(text), listed(names)));
    }
    return found - names.begin();
}

std::string OptionList::listed(std::span<const std::string_view> names) {
    return joined({names.begin(), names.end()}, ", ");
}

}  // namespace tutti
