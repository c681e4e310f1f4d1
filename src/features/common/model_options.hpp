#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/measurement.hpp"
#include "features/common/feature.hpp"
#include "model/io/model_file.hpp"
#include "tutti/model_options.hpp"

namespace tutti {

inline constexpr std::uint64_t max_runs = 1'000'000'000;

Option& add_model(OptionList& list, ModelOptions& model);
void add_protocol(OptionList& list, ModelOptions& model,
                  Scheme last_scheme = Scheme::rand_sync_gauss);
void add_scenario(OptionList& list, std::string& scenario, const char* help);
void add_sampling(OptionList& list, SamplingOptions& sampling);
Sampling sampling_of(const SamplingOptions& options);

template <class Path>
Option& add_properties(OptionList& list, Path& path) {
    return list.text("--properties", "FILE", path,
                     "Table of formulas, or of elements and their settled levels");
}

std::shared_ptr<const ModelFile> load_model(Inputs& inputs, const std::string& path);

/// With the settings of --start and --pin added to each. Formulas may name any element of
/// `observable`.
std::vector<Property> load_properties(Inputs& inputs, const std::string& path,
                                      const ModelOptions& arguments, const Model& model,
                                      const Model& observable);

std::uint32_t scenario_option(const std::string& text, const Model& model);

/// What --start and --pin say.
std::vector<Setting> settings_of(const ModelOptions& arguments, const Model& model);

}  // namespace tutti
