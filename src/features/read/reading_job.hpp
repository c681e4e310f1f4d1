#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel/checkpoint.hpp"
#include "features/read/io/lexicon_files.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/reader/query.hpp"
#include "features/read/reader/reader.hpp"
#include "features/read/tables.hpp"
#include "tutti/read.hpp"

namespace tutti {

/// All that a paper's output depends on, besides the paper and the resources.
struct ReadingSettings {
    ReadingFormat format = ReadingFormat::indra;
    PaperOptions papers{};
    std::string query{};
    std::vector<ModelName> model_names{};
    std::vector<reading::NamedText> rules{};
    std::vector<reading::NamedText> weights{};

    void fields(auto&& visit) { visit(format, papers, query, model_names, rules, weights); }
};

struct PaperOutput {
    PaperRow row{};
    std::vector<MentionRow> events{};
    /// Each is named by the ending of the paper's own file, or is a piece of the one common file.
    std::vector<reading::NamedText> files{};
    PaperVersion version{};
    std::vector<PaperVersion> withdrawals{};

    void fields(auto&& visit) { visit(row, events, files, version, withdrawals); }
};

/// Reads bundles of papers. A bundle's output stays on disk, written by the rank that made it, and
/// only the name of its file travels.
struct ReadingJob {
    static constexpr std::string_view name = "read";

    struct Unit {
        /// One that is on disk has only a name, and stands for all the papers in that file.
        std::vector<PaperFile> papers{};
        std::vector<std::uint8_t> is_on_disk{};

        void fields(auto&& visit) { visit(papers, is_on_disk); }
    };
    static constexpr bool result_is_a_file = true;
    using Result = std::string;

    /// What each rank loads once.
    struct Tools {
        std::once_flag once;
        std::optional<reading::Reader> reader;
    };

    ReadingSettings settings{};
    std::vector<std::string> resources{};
    std::string folder{};
    std::string cache{};   ///< empty for none
    StoreKey cache_key{};  ///< of all but the paper
    std::shared_ptr<Tools> tools = std::make_shared<Tools>();

    void fields(auto&& visit) { visit(settings, resources, folder, cache, cache_key); }

    const reading::Reader& reader() const;
    Result operator()(const Unit& unit) const;

    /// The outputs in the file that a unit gave.
    static std::vector<PaperOutput> outputs_in(const std::string& file);

private:
    PaperOutput output_for(const PaperFile& file) const;
    PaperOutput read(const PaperFile& file) const;
};

}  // namespace tutti
