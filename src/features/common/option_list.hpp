#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/commands.hpp"

namespace tutti {

/// One option of a command, bound to the variable that it sets.
struct Option : OptionDescription {
    using Texts = std::vector<std::string>;

    /// Takes one value, and throws an InputError if it does not fit.
    std::function<void(const std::string&)> take;
    /// The variable's present value, as `take` would accept it. Empty if it is not set.
    std::function<Texts()> value;
    bool affects_results = true;
};

/// Builds a command's options, each bound to the variable that it sets.
class OptionList {
public:
    using Check = std::function<void(const std::string&)>;

    std::vector<Option> options;

    /// Sets the variables; of two entries with one key the later wins. Returns the value, given or
    /// not, of each option that can affect results.
    std::vector<std::pair<std::string, std::string>> apply(
        const std::vector<GivenOption>& given) const;

    /// Throws, suggesting the nearest, if a key is that of no option.
    void check_keys(const std::vector<GivenOption>& given) const;

    /// The present value of each option.
    std::vector<GivenOption> values() const;

    /// `check` throws if it does not accept a text.
    template <class Text>
    Option& text(std::string_view name, std::string_view value_name, Text& target,
                 std::string_view help, const Check& check = {}) {
        return bind(
            name, value_name, target, help,
            [check](const std::string& text) {
                if (check) check(text);
                return text;
            },
            [](const std::string& text) { return text; });
    }

    Option& texts(std::string_view name, std::string_view value_name,
                  std::vector<std::string>& target, std::string_view help, const Check& check = {});
    Option& flag(std::string_view name, bool& target, std::string_view help);
    Option& number(std::string_view name, double& target, double lowest, double highest,
                   std::string_view help);
    /// "0.05" or "5%".
    Option& share(std::string_view name, std::optional<double>& target, std::string_view help);

    template <class Count>
    Option& count(std::string_view name, Count& target, std::uint64_t lowest, std::uint64_t highest,
                  std::string_view help) {
        return bind(
            name, "N", target, help,
            [=](const std::string& text) { return to_count(text, lowest, highest); },
            [](auto count) { return std::to_string(count); });
    }

    /// `names` come from `enum_names`.
    template <class Choice>
    Option& choice(std::string_view name, Choice& target, std::span<const std::string_view> names,
                   const std::string& help) {
        using Enum = typename decltype(std::optional(target))::value_type;
        return bind(
            name, "NAME", target, help + ": " + listed(names),
            [=](const std::string& text) { return static_cast<Enum>(to_choice(text, names)); },
            [=](Enum chosen) { return name_at(static_cast<std::size_t>(chosen), names); });
    }

private:
    /// For a variable of one value, which may be optional.
    Option& bind(std::string_view name, std::string_view value_name, auto& target,
                 std::string_view help, const auto& parse, const auto& print) {
        auto& option = add(name, value_name, help);
        option.take = [&target, parse](const std::string& text) { target = parse(text); };
        option.value = [&target, print] {
            const auto present = std::optional(target);
            return present ? Option::Texts{print(*present)} : Option::Texts{};
        };
        for (const auto& text : option.value()) option.fallback = text;
        return option;
    }

    Option& add(std::string_view name, std::string_view value_name, std::string_view help);
    static std::string name_at(std::size_t place, std::span<const std::string_view> names);
    static std::uint64_t to_count(const std::string& text, std::uint64_t lowest,
                                  std::uint64_t highest);
    static std::size_t to_choice(const std::string& text, std::span<const std::string_view> names);
    static std::string listed(std::span<const std::string_view> names);
};

}  // namespace tutti
