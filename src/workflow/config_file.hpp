#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "features/common/feature.hpp"
#include "workflow/features.hpp"

namespace tutti {

/// In the order in which they run.
inline constexpr std::array<std::string_view, 5> pipeline_stages{"read", "assemble", "extend",
                                                                 "screen", "mine"};

/// One option that a scan varies.
struct Axis {
    std::string option;
    std::vector<std::vector<std::string>> values;

    void fields(auto&& visit) { visit(option, values); }
};

/// A command or a pipeline of them, as a file gives it, and the scan across some of the options.
/// The key of an option for one stage alone begins with the stage: "extend.method".
struct Configuration {
    bool is_pipeline = false;
    std::vector<std::string> stages;  ///< the commands, in the order in which they run
    std::size_t unvaried_stages = 0;  ///< how many come before the first that the scan varies
    std::vector<GivenOption> options;
    std::vector<Axis> axes;
    std::string folder;  ///< that holds the file

    std::size_t points() const;
    /// One value of each axis. The last axis changes fastest.
    std::vector<GivenOption> point(std::size_t number) const;

    void fields(auto&& visit) {
        visit(is_pipeline, stages, unvaried_stages, options, axes, folder);
    }
};

/// The shared options, then the stage's own, which therefore win.
std::vector<GivenOption> options_of_stage(const std::vector<GivenOption>& given,
                                          std::string_view stage);

/// Reads TOML. Paths in it are relative to the file.
Configuration read_configuration(const InputFile& file);

}  // namespace tutti
