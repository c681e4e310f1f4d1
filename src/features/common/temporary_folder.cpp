#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "features/common/temporary_folder.hpp"

namespace tutti {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    auto name = (fs::temp_directory_path() / "tutti-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "could not make " + name);
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code harmless;
    fs::remove_all(path_, harmless);
}

std::string TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
    const auto file = path_ / fs::path(name).filename();
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
        throw std::system_error(errno, std::generic_category(), "could not write " + file.string());
    }
    return file;
}

std::string TemporaryFolder::hidden_in(std::string text) const {
    const auto prefix = (path_ / "").string();
    for (auto at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
        text.erase(at, prefix.size());
    }
    return text;
}

InputError TemporaryFolder::hidden_in(const InputError& error) const {
    auto place = error.place();
    if (place.file.empty()) return InputError{hidden_in(error.what())};
    const auto message =
        std::string(error.what()).substr(std::string_view(InputError(place, "").what()).size());
    place.file = hidden_in(place.file);
    return {place, hidden_in(message)};
}

}  // namespace tutti
