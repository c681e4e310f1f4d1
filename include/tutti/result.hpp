#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/result_table.hpp"

namespace tutti {

/// What a command has found. On ranks other than 0 it is empty.
struct Result {
    /// A sentence or two.
    std::string answer{};
    /// What the command line prints.
    std::string summary{};
    /// What it prints with --json: one object.
    std::string json{};
    /// Whether the options, perhaps those of a configuration file, ask for the latter.
    bool json_was_asked_for = false;
    /// What was left unused or had to be assumed.
    std::vector<std::string> warnings{};
    /// All that results.h5 holds as tables.
    std::vector<ResultTable> tables{};
    /// Where the files are. Empty if none were written.
    std::filesystem::path folder{};
    /// Makes the report: a whole HTML page. Empty for a command without one.
    std::function<std::string()> report{};
    /// Removes a temporary folder once the last copy of the result is gone.
    std::shared_ptr<const void> temporary_folder{};

    /// Throws `std::out_of_range` if there is none of that name.
    const ResultTable& table(std::string_view name) const;
};

}  // namespace tutti
