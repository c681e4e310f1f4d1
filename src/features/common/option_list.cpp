#include "features/common/option_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "tutti/error.hpp"
#include "base/core/text.hpp"

namespace tutti {

std::string Option::key() const {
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

Option& OptionList::add(std::string_view name, std::string_view value_name, std::string_view help,
                        std::function<void(const std::string&)> take) {
    return options.emplace_back(
        Option{std::string(name), std::string(value_name), std::string(help), std::move(take)});
}

Option& OptionList::texts(std::string_view name, std::string_view value_name,
                          std::vector<std::string>& target, std::string_view help) {
    auto& option =
        add(name, value_name, help, [&target](const std::string& text) { target.push_back(text); });
    option.arity = Option::Arity::many;
    return option;
}

Option& OptionList::flag(std::string_view name, bool& target, std::string_view help) {
    auto& option = add(name, "", help, [&target](const std::string& text) {
        if (!is_one_of(text, {"true", "false"})) {
            throw InputError("give true or false, or no value");
        }
        target = is_one_of(text, {"true"});
    });
    option.arity = Option::Arity::flag;
    option.fallback = "false";
    return option;
}

Option& OptionList::number(std::string_view name, double& target, double lowest, double highest,
                           std::string_view help) {
    auto& option = add(name, "X", help, [=, &target](const std::string& text) {
        const auto value = parse_number(text);
        if (!value || *value < lowest || *value > highest) {
            throw InputError(fmt::format("{} does not fit; give a number from {} to {}",
                                         excerpt(text), lowest, highest));
        }
        target = *value;
    });
    option.fallback = fmt::format("{}", target);
    return option;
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
