#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// One option of a command, apart from how it reaches the program.
struct Option {
    enum class Arity : std::uint8_t { flag, one, many };

    std::string name;  ///< "--runs", or "IN" for one known by its position
    std::string value_name;
    std::string help;
    /// Takes one value, and throws an InputError if it does not fit.
    std::function<void(const std::string&)> take;
    Arity arity = Arity::one;
    std::string fallback{};  ///< the default, as text
    bool required = false;
    bool affects_results = true;

    /// "runs", "output" or "in": its name in a configuration file and in results.h5.
    std::string key() const;
    bool is_path() const { return value_name == "FILE" || value_name == "DIR"; }
};

/// An option's key, and the texts given for it.
struct GivenOption {
    std::string key;
    std::vector<std::string> values;

    void fields(auto&& visit) { visit(key, values); }
};

/// Builds a command's options, each bound to the variable that it sets.
class OptionList {
public:
    std::vector<Option> options;

    /// Sets the variables; of two entries with one key the later wins. Returns the value, given or
    /// not, of each option that can affect results.
    std::vector<std::pair<std::string, std::string>> apply(
        const std::vector<GivenOption>& given) const;

    template <class Text>
    Option& text(std::string_view name, std::string_view value_name, Text& target,
                 std::string_view help) {
        auto& option =
            add(name, value_name, help, [&target](const std::string& text) { target = text; });
        option.fallback = std::optional(target).value_or("");
        return option;
    }

    Option& texts(std::string_view name, std::string_view value_name,
                  std::vector<std::string>& target, std::string_view help);
    Option& flag(std::string_view name, bool& target, std::string_view help);
    Option& number(std::string_view name, double& target, double lowest, double highest,
                   std::string_view help);

    template <class Count>
    Option& count(std::string_view name, Count& target, std::uint64_t lowest, std::uint64_t highest,
                  std::string_view help) {
        auto& option = add(name, "N", help, [=, &target](const std::string& text) {
            target = to_count(text, lowest, highest);
        });
        if (const std::optional given = target) option.fallback = std::to_string(*given);
        return option;
    }

    /// `names` are in the order of the enumerators.
    template <class Enum>
    Option& choice(std::string_view name, Enum& target, std::span<const std::string_view> names,
                   const std::string& help) {
        auto& option =
            add(name, "NAME", help + ": " + listed(names), [=, &target](const std::string& text) {
                target = static_cast<Enum>(to_choice(text, names));
            });
        option.fallback = names[static_cast<std::size_t>(target)];
        return option;
    }

    Option& add(std::string_view name, std::string_view value_name, std::string_view help,
                std::function<void(const std::string&)> take);

private:
    static std::uint64_t to_count(const std::string& text, std::uint64_t lowest,
                                  std::uint64_t highest);
    static std::size_t to_choice(const std::string& text, std::span<const std::string_view> names);
    static std::string listed(std::span<const std::string_view> names);
};

}  // namespace tutti
