#include "cli/inputs.hpp"

#include <fmt/core.h>

#include "tutti/core/error.hpp"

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
        throw InputError({path}, fmt::format("holds {} files; name the one with the {}", files.size(), role));
    }
    return std::move(files.front());
}

}  // namespace tutti
