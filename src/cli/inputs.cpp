#include "cli/inputs.hpp"

#include <fmt/core.h>

#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/property_file.hpp"

namespace tutti {

std::vector<InputFile> load_all(const std::string& role, const std::string& path,
                                Provenance& provenance) {
    std::vector<InputFile> files;
    for (const auto& stored : read_files(path)) {
        provenance.add_input(role, stored);
        for (auto& file : unpack(stored)) files.push_back(std::move(file));
    }
    return files;
}

InputFile load_one(const std::string& role, const std::string& path, Provenance& provenance) {
    auto files = load_all(role, path, provenance);
    if (files.size() > 1) {
        throw InputError(
            {path}, fmt::format("holds {} files; name the one with the {}", files.size(), role));
    }
    return std::move(files.front());
}

std::unique_ptr<ModelFile> load_model(const std::string& path, Provenance& provenance) {
    return open_model(load_one("model", path, provenance));
}

std::uint32_t scenario_option(const std::string& text, const Model& model) {
    return parse_at({"--scenario"}, [&] { return parse_scenario(text, model); });
}

std::vector<Setting> settings_of(const ModelArguments& arguments, const Model& model) {
    const auto parse = [&](const char* option, const std::vector<std::string>& texts,
                           Start::Kind kind) {
        return parse_at({option}, [&] { return parse_settings(joined(texts, ","), model, kind); });
    };
    auto settings = parse("--start", arguments.starts, Start::Kind::given);
    append(settings, parse("--pin", arguments.pins, Start::Kind::pinned));
    return settings;
}

std::vector<Property> load_properties(const std::string& path, const ModelArguments& arguments,
                                      const Model& model, const Model& observable,
                                      Provenance& provenance) {
    auto properties = read_properties(load_one("properties", path, provenance), observable, &model);
    // A row's own settings come later, and so win.
    const auto everywhere = settings_of(arguments, model);
    for (auto& property : properties) {
        auto& settings = property.condition.settings;
        settings.insert(settings.begin(), everywhere.begin(), everywhere.end());
    }
    return properties;
}

}  // namespace tutti
