#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "features/read/io/paper_file.hpp"

namespace tutti {

/// "results" for "3. Results", "methods" for "Experimental Procedures"; empty for a heading that
/// is none of the usual ones.
std::string_view section_under(std::string_view heading);
/// Whether a section tells of procedures or sources, and not of findings.
bool is_skipped_section(std::string_view section);

/// Follows the headings of a plain text, which do not say where their sections end.
class SectionTracker {
public:
    /// Takes the first line of a passage, and says whether that is one of the usual headings.
    bool begin_passage(std::string_view line);
    void end_passage(std::string_view last_line, bool precedes_blank_line);
    const std::string& section() const { return section_; }

private:
    struct Heading {
        std::uint32_t number = 0;  ///< 3 for "3. Results" and "III. Results"
        std::size_t hashes = 0;    ///< as in Markdown
        bool is_in_capitals = false;
    };

    static Heading form_of(std::string_view line);
    bool ends_skipping(std::string_view line, const Heading& form) const;

    std::string section_;
    Heading heading_;  ///< of the present section
    std::uint32_t last_number_ = 0;
    bool is_at_heading_ = false;
};

/// The text without the line breaks that a typesetter put inside words.
std::string with_whole_words(std::string_view text);

/// The UTF-8 for an entity of the JATS and HTML DTDs, which are never opened. Empty if unknown.
std::string character_named(std::string_view name);

/// Keeps an id if it is what its `space` says: PMID, PMCID or DOI.
void note_id(References& ids, std::string_view space, std::string_view written);
/// Notes that another paper, with these ids, is retracted or deleted.
void note_withdrawal(PaperRecord& record, const References& ids, bool PaperVersion::*how);
/// Whether a publisher has put "RETRACTED:" or the like before a title.
bool is_title_of_retracted(std::string_view title);

/// The XML elements that hold one paper, or one list of deleted papers.
inline constexpr auto record_elements = std::to_array<std::string_view>(
    {"article", "PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument"});

/// The two forms in which PubMed's web page saves abstracts as text.
enum class PubmedText : std::uint8_t { none, medline, abstracts };
PubmedText pubmed_text_form(std::string_view start);

PaperRecord parse_xml_paper(const PaperFile& file, const PaperOptions& options);
PaperRecord parse_text_paper(const PaperFile& file, const PaperOptions& options);
PaperRecord parse_pubmed_text(std::string_view text, PubmedText form);

}  // namespace tutti
