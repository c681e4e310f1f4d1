#include "workflow/finished_run.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel/serialization.hpp"
#include "base/parallel/store.hpp"
#include "output/written_files.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

/// Written after the command's files.
constexpr const char* note_name = ".finished";

struct Note {
    std::string digest;
    std::vector<std::string> checksums;  ///< of the run's files
    FinishedRun run;
    std::string json{};  ///< the run's, as it is stored

    void fields(auto&& visit) {
        visit(digest, checksums, run.answer, run.summary, run.warnings, run.files, json);
    }
};

std::optional<Note> read_note(const fs::path& folder) {
    const auto bytes = Store(folder).get(note_name);
    if (!bytes) return std::nullopt;
    auto note = from_bytes<Note>(*bytes);
    note.run.json = Json::parse(note.json);
    return note;
}

}  // namespace

std::optional<FinishedRun> last_run(const fs::path& folder) {
    const auto note = read_note(folder);
    if (!note) return std::nullopt;
    return note->run;
}

std::optional<FinishedRun> reusable_run(const Plan& plan) {
    const auto& folder = plan.folder.value();
    const auto note = read_note(folder);
    if (!note || note->digest != plan.provenance.digest()) return std::nullopt;
    for (std::size_t i = 0; i < note->run.files.size(); ++i) {
        if (checksum_of(folder / note->run.files[i]) != note->checksums[i]) return std::nullopt;
    }
    return note->run;
}

FinishedRun execute_and_note(Workers& workers, const Plan& plan, const CommonArguments& common) {
    const auto product = execute(workers, plan, common);
    Note note{plan.provenance.digest(),
              {},
              {product.results ? product.results->answer : "",
               product.summary,
               product.json,
               product.warnings,
               {}},
              print_json(product.json)};
    for (const auto& [name, checksum] : product.saved) {
        note.run.files.push_back(name);
        note.checksums.push_back(checksum);
    }
    Store(plan.folder.value()).put(note_name, to_bytes(note));
    return note.run;
}

void remove_finished_runs(const fs::path& folder) {
    if (!fs::is_directory(fs::symlink_status(folder))) return;
    for (const auto& path : std::vector<fs::path>{fs::directory_iterator(folder), {}}) {
        if (!is_litter(path)) remove_finished_runs(path);
    }
    // Version 0.1.0 noted a stage in answer.json. The first page of a point's pipeline has no note.
    const auto written = WrittenFiles::in(folder);
    if (fs::remove(folder / note_name) || written.entries.contains("answer.json") ||
        command_of_results(folder) == "run") {
        remove_results(folder);
    }
    std::error_code not_empty;
    fs::remove(folder, not_empty);
}

}  // namespace tutti
