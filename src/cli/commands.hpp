#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tutti/extend/options.hpp"
#include "tutti/results/results.hpp"

namespace tutti {

struct CommonArguments {
    std::optional<std::string> output;
    Seed seed = 1;
    int threads = 0;
    bool json = false;
    Provenance provenance;  ///< lacks the inputs until they are read
};

struct CheckArguments {
    std::string model;
    std::optional<std::string> properties;
    std::optional<std::string> formula;
    std::string scenario = "0";
    Sampling sampling;
};

struct ExtendArguments {
    std::string model;
    std::vector<std::string> events;
    std::string properties;
    bool swap_events = false;
    std::optional<int> new_levels;
    std::optional<int> new_start;
    ExtendOptions options;
};

/// Each returns what goes to standard output.
std::string run(Workers& workers, CommonArguments common, const CheckArguments& arguments);
std::string run(Workers& workers, CommonArguments common, const ExtendArguments& arguments);

struct Invocation {
    CommonArguments common;
    std::variant<CheckArguments, ExtendArguments> command;
};

/// Absent if the user asked only for help or the version, which has then been printed.
std::optional<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace tutti
