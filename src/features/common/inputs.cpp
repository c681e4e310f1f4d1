#include "features/common/inputs.hpp"

#include <fmt/core.h>

#include "base/table/folder_listing.hpp"
#include "tutti/error.hpp"

namespace tutti {

std::vector<InputFile> Inputs::all(const std::string& role, const std::string& path) {
    list_folder(path).note_omissions(path, *notes);
    std::vector<InputFile> files;
    for (const auto& stored : read_files(path)) {
        provenance.add_input(role, stored);
        for (auto& file : unpack(stored)) {
            file.encoding = encoding;
            file.notes = notes;
            files.push_back(std::move(file));
        }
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

std::vector<std::filesystem::path> Inputs::bulk(const std::string& role, const std::string& path) {
    list_folder(path).note_omissions(path, *notes);
    auto files = list_files(path);
    for (const auto& file : files) provenance.add_stored_input(role, file);
    return files;
}

std::shared_ptr<const void> Inputs::untyped(
    const std::string& key, const std::function<std::shared_ptr<const void>()>& load) {
    const std::lock_guard lock(cache_.mutex);
    auto& noted = provenance.inputs;
    if (const auto found = cache_.entries.find(key); found != cache_.entries.end()) {
        append(noted, found->second.files);
        for (const auto& note : found->second.notes) notes->add(note);
        return found->second.value;
    }
    const auto before = std::ssize(noted);
    const auto notes_before = std::ssize(notes->all());
    auto value = load();
    const auto all_notes = notes->all();
    cache_.entries[key] = {value,
                           {noted.begin() + before, noted.end()},
                           {all_notes.begin() + notes_before, all_notes.end()}};
    return value;
}

}  // namespace tutti
