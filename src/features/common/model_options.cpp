#include "features/common/model_options.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "bltl/io/property_file.hpp"

namespace tutti {

Option& add_model(OptionList& list, ModelOptions& model) {
    return list.text("--model", "FILE", model.path, "BioRECIPE table, .bnet or SBML-qual");
}

void add_protocol(OptionList& list, ModelOptions& model, Scheme last_scheme) {
    const auto names = std::span(scheme_names).first(static_cast<std::size_t>(last_scheme) + 1);
    list.choice("--scheme", model.scheme, names, "What one step does");
    list.texts("--pin", "NAME=LEVEL", model.pins, "Hold an element at a level in every run");
    list.texts("--start", "NAME=LEVEL", model.starts, "Start an element at a level in every run");
}

void add_scenario(OptionList& list, std::string& scenario, const char* help) {
    list.text("--scenario", "K", scenario, help);
}

void add_sampling(OptionList& list, SamplingOptions& sampling) {
    list.count("--runs", sampling.runs, 1, max_runs,
               fmt::format("Runs behind each reported probability (default: {})", default_runs));
    list.text("--test", "TEST", sampling.test,
              R"(Sample until a test stops, such as "SPRT 0.9 1000 0.01" or "BEST 0.05 0.9 1 1")",
              [](const std::string& text) { parse_test(text); });
}

Sampling sampling_of(const SamplingOptions& options) {
    return {options.runs, options.test ? std::optional(parse_test(*options.test)) : std::nullopt};
}

std::shared_ptr<const ModelFile> load_model(Inputs& inputs, const std::string& path) {
    refuse_unreadable_model_format(path);
    return inputs.shared<ModelFile>("model " + path,
                                    [&] { return open_model(inputs.one("model", path)); });
}

std::uint32_t scenario_option(const std::string& text, const Model& model) {
    return parse_at({"--scenario"}, [&] { return parse_scenario(text, model); });
}

std::vector<Setting> settings_of(const ModelOptions& arguments, const Model& model) {
    const auto parse = [&](const char* option, const std::vector<std::string>& texts,
                           Start::Kind kind) {
        return parse_at({option}, [&] { return parse_settings(joined(texts, ","), model, kind); });
    };
    auto settings = parse("--start", arguments.starts, Start::Kind::given);
    append(settings, parse("--pin", arguments.pins, Start::Kind::pinned));
    return settings;
}

std::vector<Property> load_properties(Inputs& inputs, const std::string& path,
                                      const ModelOptions& arguments, const Model& model,
                                      const Model& observable) {
    auto properties = read_properties(inputs.one("properties", path), observable, &model);
    // A row's own settings come later, and so win.
    const auto everywhere = settings_of(arguments, model);
    for (auto& property : properties) {
        auto& settings = property.condition.settings;
        settings.insert(settings.begin(), everywhere.begin(), everywhere.end());
    }
    return properties;
}

}  // namespace tutti
