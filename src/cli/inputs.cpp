#include "cli/inputs.hpp"

#include <fmt/core.h>

#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/property_file.hpp"

namespace tutti {

std::vector<InputFile> Inputs::all(const std::string& role, const std::string& path) {
    std::vector<InputFile> files;
    for (const auto& stored : read_files(path)) {
        provenance.add_input(role, stored);
        for (auto& file : unpack(stored)) files.push_back(std::move(file));
    }
    return files;
}

InputFile Inputs::one(const std::string& role, const std::string& path) {
    auto files = all(role, path);
    if (files.size() > 1) {
        throw InputError(
            {path}, fmt::format("holds {} files; name the one with the {}", files.size(), role));
    }
    return std::move(files.front());
}

std::shared_ptr<const void> Inputs::untyped(
    const std::string& key, const std::function<std::shared_ptr<const void>()>& load) {
    const std::lock_guard lock(cache_.mutex);
    auto& noted = provenance.inputs;
    if (const auto found = cache_.entries.find(key); found != cache_.entries.end()) {
        append(noted, found->second.files);
        return found->second.value;
    }
    const auto before = std::ssize(noted);
    auto value = load();
    cache_.entries[key] = {value, {noted.begin() + before, noted.end()}};
    return value;
}

std::shared_ptr<const ModelFile> Inputs::model(const std::string& path) {
    return shared<ModelFile>("model " + path, [&] { return open_model(one("model", path)); });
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

std::vector<Property> Inputs::properties(const std::string& path, const ModelArguments& arguments,
                                         const Model& model, const Model& observable) {
    auto properties = read_properties(one("properties", path), observable, &model);
    // A row's own settings come later, and so win.
    const auto everywhere = settings_of(arguments, model);
    for (auto& property : properties) {
        auto& settings = property.condition.settings;
        settings.insert(settings.begin(), everywhere.begin(), everywhere.end());
    }
    return properties;
}

}  // namespace tutti
