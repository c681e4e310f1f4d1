#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace tutti {

/// One option that a scan varies.
struct Axis {
    std::string option;
    std::vector<std::vector<std::string>> values;

    void fields(auto&& visit) { visit(option, values); }
};

/// A command with its options, as a file gives them, and the scan across some of them.
struct Configuration {
    std::string command;
    std::vector<GivenOption> options;
    std::vector<Axis> axes;

    std::size_t points() const;
    /// One value of each axis. The last axis changes fastest.
    std::vector<GivenOption> point(std::size_t number) const;

    void fields(auto&& visit) { visit(command, options, axes); }
};

/// Reads TOML. Paths in it are relative to the file.
Configuration read_configuration(const InputFile& file);

}  // namespace tutti
