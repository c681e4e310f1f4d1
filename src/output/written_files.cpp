#include "output/written_files.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "base/core/text.hpp"
#include "base/parallel/store.hpp"
#include "base/table/delimited.hpp"
#include "output/hdf5_image.hpp"
#include "output/table_view.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

class Checksum {
public:
    Checksum() {
        if (XXH3_128bits_reset(state_.get()) != XXH_OK) throw std::bad_alloc();
    }

    void add(std::string_view bytes) {
        XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
    }

    std::string finish() const {
        const auto hash = XXH3_128bits_digest(state_.get());
        return StoreKey{hash.high64, hash.low64}.hex();
    }

private:
    std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(),
                                                                    XXH3_freeState};
};

std::string contents_of(const fs::path& path) {
    std::string bytes;
    read_stored(path, [&](std::string_view block) { bytes += block; });
    return bytes;
}

std::string option_of(const Provenance& provenance, std::string_view key) {
    for (const auto& [name, value] : provenance.options) {
        if (name == key) return value;
    }
    return {};
}

/// What `read` of version 0.1.0 wrote besides its tables.
std::vector<std::string> unrecorded_readings(const Results& results) {
    const auto format = lower_case(option_of(results.provenance, "to"));
    if (format == "indra") return {"statements.jsonl"};
    if (format == "biorecipe") return {"interactions.csv"};
    std::vector<std::string> names;
    for (const auto& row : TableView(results, "papers")) {
        std::string_view endings = ".uaz.sentences.json .uaz.entities.json .uaz.events.json";
        if (format == "conllu") endings = ".conllu";
        if (format == "bionlp") {
            endings = format_ending(row.text("file")) == ".txt" ? ".a2 .a1" : ".a2 .a1 .txt";
        }
        for (const auto ending : split(endings, " ")) {
            names.push_back(row.text("paper").append(ending));
        }
    }
    return names;
}

/// What a command of version 0.1.0 wrote besides its tables and figures.
std::vector<std::string> unrecorded_extras(const Results& results) {
    const auto& provenance = results.provenance;
    const auto& command = provenance.command;
    if (command == "read") return unrecorded_readings(results);
    if (command == "assemble") {
        return {"statements.jsonl", "interactions.csv", "network.sif", "rejected.tsv"};
    }
    if (command == "extend") {
        std::vector<std::string> names{"front_models.zip"};
        for (const auto* ending : {"xlsx", "csv", "tsv", "bnet", "sbml", "xml"}) {
            names.push_back(fmt::format("extended_model.{}", ending));
        }
        return names;
    }
    if (command == "convert") {
        const fs::path written = option_of(provenance, "out");
        if (written.extension() != ".bnd") return {written};
        return {written, fs::path(written).replace_extension(".cfg")};
    }
    if (command == "simulate") return {"trajectories.tsv", "trajectories.txt"};
    if (command == "mine") return {"patterns.dot", "pattern_pictures.zip"};
    if (command == "mutex") return {"merged_network.sif"};
    if (command == "belief") return {"belief_model.json"};
    if (command == "resources") return {"resources.bundle"};
    return {};
}

/// A report of ours, and the figures that it names in their captions.
std::vector<std::string> unrecorded_report(const fs::path& folder) {
    if (!fs::is_regular_file(folder / "report.html")) return {};
    const auto page = contents_of(folder / "report.html");
    if (page.find(" - tutti</title>") == std::string::npos) return {};
    std::vector<std::string> names{"report.html"};
    for (const auto& entry : fs::directory_iterator(folder)) {
        const auto name = entry.path().filename().string();
        if (name.ends_with(".svg") &&
            page.find('(' + name + ")</figcaption>") != std::string::npos) {
            names.push_back(name);
        }
    }
    return names;
}

WrittenFiles unrecorded_files(const fs::path& folder) try {
    auto names = unrecorded_report(folder);
    std::string command = "report";
    if (fs::is_regular_file(folder / "results.h5")) {
        const auto results = read_results(folder / "results.h5");
        const bool is_scan = !TableView(results, "scan").empty();
        command = is_scan ? "run" : results.provenance.command;
        if (!is_scan) append(names, unrecorded_extras(results));
        append(names, std::array{"results.h5", "answer.json"});
        for (const auto& table : results.tables) {
            if (table.has_plain_file) names.push_back(table.name + ".tsv");
        }
    }
    WrittenFiles written;
    for (const auto& name : names) {
        if (fs::is_regular_file(folder / name)) written.entries[name] = {command};
    }
    return written;
} catch (const InputError&) {
    return {};  // someone else's results.h5
}

}  // namespace

WrittenFiles WrittenFiles::in(const fs::path& folder) {
    const auto path = folder / file_name;
    if (!fs::is_regular_file(path)) return unrecorded_files(folder);
    WrittenFiles written;
    for (const auto& cells : parse_delimited(contents_of(path), '\t', path)) {
        // A name that leads out of the folder is none of ours.
        if (cells.size() < 2 || cells[0].find('/') != std::string::npos) continue;
        written.entries[cells[0]] = {cells[1], {cells.begin() + 2, cells.end()}};
    }
    return written;
}

std::string WrittenFiles::text() const {
    std::string lines;
    for (const auto& [name, entry] : entries) {
        std::vector cells{name, entry.command};
        append(cells, entry.checksums);
        lines += delimited_line(cells, '\t');
    }
    return lines;
}

std::string write_with_checksum(const fs::path& path, const OutputFile& file) {
    Checksum checksum;
    write_durably(path, [&](const Sink& sink) {
        file.write([&](std::string_view bytes) {
            checksum.add(bytes);
            sink(bytes);
        });
    });
    return checksum.finish();
}

std::optional<std::string> checksum_of(const fs::path& path) {
    if (!fs::is_regular_file(path)) return std::nullopt;
    Checksum checksum;
    read_stored(path, [&](std::string_view block) { checksum.add(block); });
    return checksum.finish();
}

}  // namespace tutti
