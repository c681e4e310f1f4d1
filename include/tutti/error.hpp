#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tutti {

/// Where a piece of input came from. Parts that do not apply stay empty.
struct Place {
    std::string file;      ///< or the option that carried the text
    std::size_t row = 0;   ///< from 1, as a spreadsheet shows it
    std::string column{};  ///< its header
};

/// For a file that is no table, and so has lines where a table has rows.
Place place_of_line(std::string_view file, std::size_t line);

/// A fault that the user can mend. The message says what is wrong and what to do.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    InputError(const Place& place, std::string_view message);

    /// Empty if the fault lies in no one input.
    Place place() const { return place_ ? *place_ : Place{}; }

private:
    std::shared_ptr<const Place> place_;  ///< shared, so that copying the error cannot throw
};

/// The work was given up because a stop was requested.
class Stopped : public std::runtime_error {
public:
    explicit Stopped(const std::string& message = "stopped by a signal")
        : std::runtime_error(message) {}
};

/// Calls a parser that knows only its text, and adds the text's origin to any complaint.
template <class Parse>
auto parse_at(const Place& place, Parse&& parse) {
    try {
        return parse();
    } catch (const InputError& error) {
        throw InputError(place, error.what());
    }
}

}  // namespace tutti
