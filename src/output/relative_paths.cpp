#include "output/relative_paths.hpp"

#include <string>
#include <utility>
#include <vector>

namespace tutti {
namespace {

namespace fs = std::filesystem;

/// Each folder with what stands for it. The first that fits is taken.
using Prefixes = std::vector<std::pair<std::string, std::string>>;

fs::path whole_path(const fs::path& folder) {
    return (fs::absolute(folder.empty() ? "." : folder) / "x").lexically_normal().parent_path();
}

void shorten(std::string& text, const Prefixes& prefixes) {
    for (auto at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
        if (at > 0 && text[at - 1] != ' ' && text[at - 1] != '\n') continue;
        for (const auto& [folder, short_form] : prefixes) {
            if (text.compare(at, folder.size(), folder) != 0) continue;
            text.replace(at, folder.size(), short_form);
            break;
        }
    }
}

}  // namespace

void make_paths_relative(Results& results, const fs::path& base, const fs::path& output) {
    Prefixes prefixes;
    if (const auto folder = whole_path(output);
        *folder.lexically_relative(whole_path(base)).begin() == "..") {
        prefixes.emplace_back(folder / "", folder.filename() / "");
    }
    std::string ups;
    for (auto folder = whole_path(base); folder.has_relative_path();
         folder = folder.parent_path()) {
        prefixes.emplace_back(folder / "", ups);
        ups += "../";
    }

    for (auto& option : results.provenance.options) shorten(option.second, prefixes);
    for (auto& input : results.provenance.inputs) shorten(input.path, prefixes);
    shorten(results.answer, prefixes);
    for (auto& table : results.tables) {
        for (auto& column : table.columns) {
            auto* texts = std::get_if<std::vector<std::string>>(&column.values);
            if (texts == nullptr) continue;
            for (auto& text : *texts) shorten(text, prefixes);
        }
    }
}

}  // namespace tutti
