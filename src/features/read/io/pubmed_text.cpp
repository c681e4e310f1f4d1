#include <algorithm>

#include "base/core/text.hpp"
#include "features/read/io/paper_parts.hpp"

// What PubMed's web page saves in the formats "PubMed" (MEDLINE's tags) and "Abstract (text)".
namespace tutti {
namespace {

void add_passage(reading::Paper& paper, std::string_view text, const std::string& section) {
    const auto begin = static_cast<std::uint32_t>(paper.text.size());
    paper.text += text;
    paper.passages.push_back(
        {{begin, static_cast<std::uint32_t>(paper.text.size())}, section, section == "title"});
    paper.text += '\n';
}

/// The lines joined into one piece from each line at which `starts_piece` holds.
std::vector<std::string> unwrapped(std::string_view text, const auto& starts_piece) {
    std::vector<std::string> pieces;
    std::string_view previous;
    for (const auto line : lines_of(text)) {
        if (!trim(line).empty()) {
            if (pieces.empty() || starts_piece(previous, line)) pieces.emplace_back();
            auto& piece = pieces.back();
            if (!piece.empty()) piece += ' ';
            piece += trim(line);
        }
        previous = line;
    }
    return pieces;
}

/// The word that follows a label such as "PMID:", without closing punctuation.
std::string_view word_after(std::string_view text, std::string_view label) {
    const auto at = text.find(label);
    if (at == std::string_view::npos) return {};
    auto word = trim(text.substr(at + label.size()));
    word = word.substr(0, word.find(' '));
    return word.substr(0, word.find_last_not_of(".;") + 1);
}

void note_retraction_of(PaperRecord& record, std::string_view citation) {
    References ids;
    note_id(ids, "PMID", word_after(citation, "PMID:"));
    note_id(ids, "DOI", word_after(citation, "doi:"));
    note_withdrawal(record, ids, &PaperVersion::is_retracted);
    record.version.is_retracted = true;
}

void read_medline(std::string_view text, PaperRecord& record) {
    auto& paper = record.paper;
    const auto starts_field = [](std::string_view /*previous*/, std::string_view line) {
        return line.size() > 4 && line[0] != ' ' && line[4] == '-';
    };
    for (const std::string_view field : unwrapped(text, starts_field)) {
        const auto tag = trim(field.substr(0, 4));
        const auto value = trim(field.substr(std::min<std::size_t>(5, field.size())));
        if (tag == "PMID") note_id(paper.references, "PMID", value);
        if (tag == "PMC") note_id(paper.references, "PMCID", value);
        if (is_one_of(tag, {"LID", "AID"}) && value.ends_with("[doi]")) {
            note_id(paper.references, "DOI", value.substr(0, value.find(' ')));
        }
        if (tag == "LR") record.version.revision = parse_count(value).value_or(0);
        if (tag == "TI") add_passage(paper, value, "title");
        if (is_one_of(tag, {"AB", "OAB"})) add_passage(paper, value, "abstract");
        if (tag == "ROF") note_retraction_of(record, value);
        if (tag == "RIN" || (tag == "PT" && value.starts_with("Retract"))) {
            record.version.is_retracted = true;
        }
    }
}

/// A record is a citation, a title, its authors, remarks, the abstract and the ids.
void read_abstract(std::string_view text, PaperRecord& record) {
    auto& paper = record.paper;
    const auto starts_paragraph = [](std::string_view previous, std::string_view line) {
        return trim(previous).empty() || line.starts_with("PMID:");
    };
    const auto paragraphs = unwrapped(text, starts_paragraph);
    for (std::size_t i = 1; i < paragraphs.size(); ++i) {
        const std::string_view paragraph = paragraphs[i];
        const auto starts = [&](auto... words) { return (paragraph.starts_with(words) || ...); };
        if (starts("PMID:", "PMCID:", "DOI:")) {
            for (const std::string space : {"PMID", "PMCID", "DOI"}) {
                note_id(paper.references, space, word_after(paragraph, space + ':'));
            }
        } else if (starts("Retraction in", "RETRACTED ARTICLE")) {
            record.version.is_retracted = true;
        } else if (starts("Retraction of")) {
            note_retraction_of(record, paragraph);
        } else if (!starts("Author information:", "Comment in", "Comment on", "Erratum in",
                           "Update of", "Copyright", "©", "Conflict of interest statement:")) {
            add_passage(paper, paragraph, paper.passages.empty() ? "title" : "abstract");
        }
    }
}

}  // namespace

PubmedText pubmed_text_form(std::string_view start) {
    start = trim(start);
    const auto tag = start.substr(0, 500).find("PMID- ");
    if (tag == 0 || (tag != std::string_view::npos && start[tag - 1] == '\n')) {
        return PubmedText::medline;
    }
    // A citation has a year, which a numbered heading has not.
    const auto first_lines = start.substr(0, 200);
    const bool cites = first_lines.find(". 19") != std::string_view::npos ||
                       first_lines.find(". 20") != std::string_view::npos;
    const auto number = start.substr(0, start.find_first_not_of("0123456789"));
    return cites && !number.empty() && start.substr(number.size()).starts_with(". ") &&
                   start.find("\nPMID: ") != std::string_view::npos
               ? PubmedText::abstracts
               : PubmedText::none;
}

PaperRecord parse_pubmed_text(std::string_view text, PubmedText form) {
    PaperRecord record;
    record.version.kind = PaperVersion::Kind::abstract;
    (form == PubmedText::medline ? read_medline : read_abstract)(text, record);
    record.paper.id = id_in(record.paper.references, "PMID");
    return record;
}

}  // namespace tutti
