#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tutti/core/error.hpp"
#include "tutti/extend/options.hpp"
#include "tutti/results/results.hpp"
#include "tutti/results/trajectories.hpp"

namespace tutti {

struct CommonArguments {
    std::optional<std::string> output;
    Seed seed = 1;
    int threads = 0;
    double checkpoint_seconds = 30;
    bool json = false;
    Provenance provenance;  ///< lacks the inputs until they are read
};

/// A model, and how every run of it is made.
struct ModelArguments {
    std::string path;
    Scheme scheme = Scheme::ra;
    std::vector<std::string> pins;
    std::vector<std::string> starts;
};

struct CheckArguments {
    ModelArguments model;
    std::optional<std::string> traces;
    std::optional<std::string> properties;
    std::optional<std::string> formula;
    std::string scenario = "0";
    Sampling sampling;
};

struct ExtendArguments {
    ModelArguments model;
    std::vector<std::string> events;
    std::optional<std::string> properties;
    bool swap_events = false;
    bool use_contradictions = false;
    std::vector<std::string> resources;
    std::optional<std::string> names;
    std::vector<std::string> required;
    std::vector<std::string> forbidden;
    std::optional<std::string> gold;
    std::optional<int> new_levels;
    std::optional<int> new_start;
    ExtendOptions options;
};

struct SimulateArguments {
    ModelArguments model;
    std::string scenario = "0";
    std::optional<Row> steps;
    std::optional<Row> every;
    std::uint64_t runs = 1000;
    std::optional<std::string> order;
    std::uint64_t trajectories = 0;
    TraceFormat trace_format = TraceFormat::tsv;
    std::vector<std::string> plotted;
};

struct ScreenArguments {
    ModelArguments model;
    std::string properties;
    int order = 1;
    std::uint64_t runs = 1000;
};

struct ConvertArguments {
    std::string from;
    std::string to;
    std::string scenario = "0";
};

struct Invocation {
    CommonArguments common;
    std::variant<CheckArguments, ExtendArguments, SimulateArguments, ScreenArguments,
                 ConvertArguments>
        command;
};

}  // namespace tutti
