#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "features/common/feature.hpp"
#include "engine/measurement.hpp"
#include "model/io/model_file.hpp"

namespace tutti {

inline constexpr std::uint64_t max_runs = 1'000'000'000;

/// A model, and how every run of it is made.
struct ModelArguments {
    std::string path;
    Scheme scheme = Scheme::ra;
    std::vector<std::string> pins;
    std::vector<std::string> starts;
};

Option& add_model(OptionList& list, ModelArguments& model);
void add_protocol(OptionList& list, ModelArguments& model,
                  Scheme last_scheme = Scheme::rand_sync_gauss);
void add_scenario(OptionList& list, std::string& scenario, const char* help);
void add_sampling(OptionList& list, Sampling& sampling);

template <class Path>
Option& add_properties(OptionList& list, Path& path) {
    return list.text("--properties", "FILE", path,
                     "Table of formulas, or of elements and their settled levels");
}

std::shared_ptr<const ModelFile> load_model(Inputs& inputs, const std::string& path);

/// With the settings of --start and --pin added to each. Formulas may name any element of
/// `observable`.
std::vector<Property> load_properties(Inputs& inputs, const std::string& path,
                                      const ModelArguments& arguments, const Model& model,
                                      const Model& observable);

std::uint32_t scenario_option(const std::string& text, const Model& model);

/// What --start and --pin say.
std::vector<Setting> settings_of(const ModelArguments& arguments, const Model& model);

}  // namespace tutti
