#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/error.hpp"

namespace tutti {

/// What the readers of a command's inputs left unused or had to assume. All of it is shown to the
/// user, so a reader adds one note with a count for each kind of thing, not one for each row.
class InputNotes {
public:
    void add(const Place& place, std::string_view message);
    /// Ignores a note that it already holds.
    void add(std::string note);

    std::vector<std::string> all() const;

private:
    mutable std::mutex mutex_;
    std::vector<std::string> notes_;
};

}  // namespace tutti
