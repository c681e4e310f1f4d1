#include "cli/run/finished_run.hpp"

#include <algorithm>
#include <fstream>

#include "cli/printing.hpp"
#include "tutti/results/output_folder.hpp"

namespace tutti {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FinishedRun, answer, summary, json)

namespace {

namespace fs = std::filesystem;

/// Written after the command's other files.
constexpr const char* note_file = "answer.json";

struct Note {
    std::string program_version;
    std::string digest;
    /// Another command may have written in the folder since.
    std::string results_sha256;
    std::vector<std::string> files;
    FinishedRun run;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Note, program_version, digest, results_sha256, files, run)

std::optional<Note> read_note(const fs::path& folder) try {
    return nlohmann::json::parse(std::ifstream(folder / note_file)).get<Note>();
} catch (const nlohmann::json::exception&) {
    return std::nullopt;
}

std::string results_digest(const fs::path& folder) {
    if (!fs::exists(folder / "results.h5")) return {};
    Provenance hashes;
    hashes.add_stored_input({}, folder / "results.h5");
    return hashes.inputs.front().sha256;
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
    if (!note || note->program_version != plan.provenance.program_version ||
        note->digest != plan.provenance.digest() ||
        !std::ranges::all_of(note->files,
                             [&](const std::string& name) { return fs::exists(folder / name); }) ||
        note->results_sha256 != results_digest(folder)) {
        return std::nullopt;
    }
    return note->run;
}

FinishedRun execute_and_note(Workers& workers, const Plan& plan, const CommonArguments& common) {
    const auto& folder = plan.folder.value();
    fs::remove(folder / note_file);
    const auto product = execute(workers, plan, common);
    FinishedRun run{product.results ? product.results->answer : "", product.summary, product.json};
    const nlohmann::json note = Note{plan.provenance.program_version, plan.provenance.digest(),
                                     results_digest(folder), product.saved, run};
    OutputFolder(folder).save({file_holding(note_file, print_json(note))}, plan.provenance);
    return run;
}

}  // namespace tutti
