#include "base/table/folder_listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/input_file.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view record_of_results = ".tutti-files";

/// Hidden files that programs make, and in which nobody keeps data.
bool is_made_by_a_program(const std::string& name) {
    constexpr std::array starts{"._",     ".~",     ".git",         ".DS_Store",
                                ".tutti", ".ipynb", ".snakemake",   ".Rhist",
                                ".Rproj", ".nfs",   ".checkpoint-", ".tasks"};
    return !name.starts_with('.') ||
           std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

/// Tells tutti's files in one folder from the user's.
class OwnFiles {
public:
    explicit OwnFiles(const fs::path& folder) {
        std::error_code closed;
        // Without results.h5 the record lists only converted models, which are the user's.
        has_results_ = fs::exists(folder / "results.h5", closed);
        has_record_ = has_results_ && fs::is_regular_file(folder / record_of_results, closed);
        if (!has_record_) return;
        std::string text;
        read_stored(folder / record_of_results, [&](std::string_view block) { text += block; });
        for (const auto& cells : parse_delimited(text, '\t', folder / record_of_results)) {
            if (!cells.empty()) names_.insert(cells.front());
        }
    }

    bool any() const { return has_results_; }

    /// Release 0.1 kept no record, so there the ending must tell.
    bool has(const fs::path& file, bool among_papers) const {
        if (has_record_) return names_.contains(file.filename());
        return has_results_ &&
               (!among_papers ||
                is_one_of(format_ending(file), {".h5", ".tsv", ".csv", ".html", ".svg", ".json",
                                                ".jsonl", ".sif", ".a1", ".a2", ".conllu"}));
    }

private:
    bool has_record_ = false;
    bool has_results_ = false;
    std::set<std::string> names_;
};

class FolderWalk {
public:
    explicit FolderWalk(bool among_papers) : among_papers_(among_papers) {}

    FolderListing of(const fs::path& path) && {
        std::error_code reported_on_reading;
        if (!fs::is_directory(path, reported_on_reading)) return {{path}, {}, {}, {}};
        enter(path, among_papers_);
        // Links come last, so that a folder that is reached twice goes by its own name.
        // Entering one may add more.
        std::size_t followed = 0;
        while (followed < links_.size()) enter(fs::path(links_[followed++]), true);
        for (auto* list : {&found_.files, &found_.results, &found_.hidden, &found_.unreadable}) {
            std::ranges::sort(*list);
        }
        return std::move(found_);
    }

private:
    void enter(const fs::path& folder, bool omits_results) {
        std::error_code fault;
        if (!entered_.insert(fs::canonical(folder, fault)).second) return;
        const fs::directory_iterator entries(folder, fault);
        if (fault) return found_.unreadable.push_back(folder);

        const OwnFiles own(folder);
        std::vector<fs::directory_entry> folders;
        for (const auto& entry : entries) {
            const auto& path = entry.path();
            if (is_litter(path)) {
                if (!own.any() && !is_made_by_a_program(path.filename())) {
                    found_.hidden.push_back(path);
                }
            } else if (entry.is_directory(fault)) {
                folders.push_back(entry);
            } else if (!entry.is_regular_file(fault)) {
                found_.unreadable.push_back(path);
            } else {
                const bool is_result = omits_results && own.has(path, among_papers_);
                (is_result ? found_.results : found_.files).push_back(path);
            }
        }
        std::ranges::sort(folders);
        for (const auto& inner : folders) {
            inner.is_symlink() ? links_.push_back(inner) : enter(inner, true);
        }
    }

    bool among_papers_;
    FolderListing found_;
    std::set<fs::path> entered_;
    std::vector<fs::path> links_;
};

}  // namespace

void FolderListing::note_omissions(const fs::path& folder, InputNotes& notes) const {
    const auto note = [&](const std::vector<fs::path>& paths, std::string_view kind,
                          std::string_view remedy) {
        if (paths.empty()) return;
        notes.add({folder}, fmt::format("left out {} {}, such as {}; {}",
                                        counted(paths.size(), "entry", "entries"), kind,
                                        paths.front().string(), remedy));
    };
    note(results, "among tutti's own results", "name a folder of results to read it");
    note(hidden, "with a hidden name", "name one to read it");
    note(unreadable, "that cannot be opened", "check links and permissions");
}

FolderListing list_folder(const fs::path& path) {
    return FolderWalk(false).of(path);
}

FolderListing list_paper_folder(const fs::path& path) {
    auto listing = FolderWalk(true).of(path);
    listing.results.clear();
    return listing;
}

}  // namespace tutti
