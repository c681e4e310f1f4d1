#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "features/read/io/paper_versions.hpp"
#include "features/read/reader/paper.hpp"

// Papers as JATS (PMC's NXML), PubMed's XML or text, or plain text.
namespace tutti {

/// The most that one paper's file may hold, and the most text, which takes a hundred times its size
/// in memory while it is read.
inline constexpr std::size_t max_paper_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t max_text_bytes = std::size_t{2} << 20U;

/// The bytes of one paper, which can be parsed on any thread or rank.
struct PaperFile {
    std::string name;
    std::string bytes{};
    std::optional<std::string> proteins{};  ///< the .a1 file beside it
    std::string fault{};                    ///< why there are no bytes
    std::size_t record = 0;                 ///< from 1, in a file of many papers
    std::size_t namesake = 0;               ///< from 2, if earlier files have its name
    bool is_passed_over = false;  ///< a member of an archive that is not named like a paper

    void fields(auto&& visit) {
        visit(name, bytes, proteins, fault, record, namesake, is_passed_over);
    }
};

struct PaperOptions {
    bool all_sections = false;  ///< methods, references and supplements too
    /// Whether each text is read whole and untouched, with the proteins of the .a1 beside it.
    bool as_standoff = false;
    std::string encoding{};  ///< the code page of text that is not Unicode

    void fields(auto&& visit) { visit(all_sections, as_standoff, encoding); }
};

/// A paper, or a list of deleted ones, with what its file says about it.
struct PaperRecord {
    reading::Paper paper{};
    PaperVersion version{};
    std::vector<PaperVersion> withdrawals{};  ///< the other papers that it retracts or deletes
    std::set<std::string> omissions{};        ///< the kinds of part that are not read
    bool is_mostly_skipped = false;
};

/// Whether a file in a folder or an archive has the name of a paper, or of an archive of them.
bool may_hold_papers(const std::string& name);
bool is_paper_archive(const std::string& name);

/// Streams the papers of a file or an archive, in stored order. What cannot be read comes as a
/// paper with a fault.
void for_each_paper(const std::filesystem::path& path, const PaperOptions& options,
                    const std::function<void(PaperFile&&)>& take);

/// What to call a paper whose contents do not say: "PMC123" for "papers/PMC123.nxml.gz".
std::string paper_name(const PaperFile& file);

/// The format follows from the contents. No entity or DTD of XML is ever opened.
PaperRecord parse_record(const PaperFile& file, const PaperOptions& options);
reading::Paper parse_paper(const PaperFile& file, const PaperOptions& options);

}  // namespace tutti
