#include <fmt/core.h>

#include <algorithm>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "features/read/io/paper_parts.hpp"
#include "features/read/io/standoff_file.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// Whether lines end at a margin, in the middle of sentences; if so, about where.
std::size_t margin_of(const std::vector<std::string_view>& lines) {
    std::size_t longest = 0;
    std::size_t broken = 0;
    std::size_t filled = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto line = trim(lines[i]);
        if (line.empty()) continue;
        ++filled;
        const auto next = i + 1 < lines.size() ? trim(lines[i + 1]) : "";
        if (next.empty() || line.ends_with('.') || line.size() > 160) continue;
        if (next[0] >= 'a' && next[0] <= 'z') ++broken;
        longest = std::max(longest, line.size());
    }
    return 5 * broken >= filled ? longest : 0;
}

bool goes_on(std::string_view line, std::string_view next, std::size_t margin) {
    if (next.empty()) return false;
    // A sentence may be wrapped just before "methods."
    const bool ends_sentence = next[0] >= 'a' && next[0] <= 'z' && next.ends_with('.');
    if (!ends_sentence && !section_under(next).empty()) return false;
    const auto last_word = line.substr(line.find_last_of(' ') + 1);
    const auto first_word = next.substr(0, next.find(' '));
    const bool is_open = line.ends_with(',') || is_one_of(last_word, {"the", "of", "and", "by",
                                                                      "with", "to", "in", "that"});
    const bool is_continued = !line.ends_with('.') && std::ranges::all_of(first_word, [](char c) {
        return c >= 'a' && c <= 'z';
    });
    return is_open || is_continued ||
           (margin > 0 && 10 * (line.size() + first_word.size()) >= 8 * margin);
}

/// Each line is a passage, unless it was wrapped.
void find_passages(PaperRecord& record, std::size_t start, const PaperOptions& options) {
    auto& paper = record.paper;
    const auto lines = lines_of(std::string_view(paper.text).substr(start));
    const auto margin = margin_of(lines);
    SectionTracker tracker;
    bool is_continued = false;
    std::size_t skipped_bytes = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto line = trim(lines[i]);
        if (line.empty()) continue;
        const bool is_heading = !is_continued && tracker.begin_passage(line);
        const auto& section = tracker.section();
        const bool is_skipped =
            is_skipped_section(section) && !options.all_sections && !options.as_standoff;
        if (is_skipped) {
            record.omissions.insert(section);
            skipped_bytes += line.size();
        } else {
            const auto begin = static_cast<std::uint32_t>(line.data() - paper.text.data());
            if (!is_continued) paper.passages.push_back({{begin, begin}, section, is_heading});
            paper.passages.back().span.end = begin + line.size();
        }
        const auto next = i + 1 < lines.size() ? trim(lines[i + 1]) : "";
        // Any skipped line may be the heading that ends the skipping.
        is_continued = !is_skipped && !is_heading && goes_on(line, next, margin);
        if (!is_continued) tracker.end_passage(line, next.empty());
    }
    record.is_mostly_skipped = 3 * skipped_bytes > 2 * paper.text.size();
}

/// Takes the ids from the header that PMC puts above its plain texts, and returns where it ends.
std::size_t read_pmc_header(PaperRecord& record) {
    const std::string_view text = record.paper.text;
    const auto start = text.substr(0, 1U << 14U).find("ARTICLE INFORMATION\n=");
    if (start == std::string_view::npos) return 0;
    const auto lines = lines_of(text.substr(start));
    for (std::size_t i = 2; i < lines.size(); ++i) {
        const auto line = lines[i];
        if (line.empty() || line.starts_with('=')) return line.data() - text.data();
        const auto label = line.substr(0, line.find(": "));
        const auto value = line.substr(std::min(label.size() + 2, line.size()));
        if (is_one_of(label, {"PMID", "PMCID", "DOI"})) {
            note_id(record.paper.references, upper_case(label), value);
        }
    }
    return text.size();
}

bool is_table_of_papers(std::string_view first_line) {
    const auto cells = split(first_line, ",;\t\"");
    const auto headers = std::ranges::count_if(cells, [](std::string_view cell) {
        return is_one_of(cell, {"pmid", "pmcid", "doi", "id", "title", "abstract", "text"});
    });
    return headers >= 2 && !first_line.ends_with('.');
}

/// The name of a format that is not read. Taken for prose, it would be one paper without an id.
std::string_view unread_format(const PaperFile& file, std::string_view text) {
    const auto start = trim(text.substr(0, 1000));
    const auto starts = [&](auto... words) { return (start.starts_with(words) || ...); };
    const auto has = [&](std::string_view word) { return start.find(word) != std::string::npos; };
    const auto after_number =
        start.substr(std::min(start.find_first_not_of("0123456789"), start.size()));
    const auto ending = format_ending(file.name);
    if (after_number.starts_with("|t|") || after_number.starts_with("|a|")) return "PubTator";
    if (starts("{\\rtf")) return "RTF";
    if (starts("{\"", "[{", "{\n", "[\n") || ending.starts_with(".json")) {
        return has("\"documents\"") || has("\"passages\"") || has("BioC") ? "BioC JSON" : "JSON";
    }
    if (starts("TY  - ")) return "RIS";
    if (starts("@article{", "@ARTICLE{", "@Article{")) return "BibTeX";
    if (starts("FN Clarivate", "FN Thomson")) return "a Web of Science export";
    if (is_one_of(ending, {".csv", ".tsv"}) ||
        is_table_of_papers(start.substr(0, start.find('\n')))) {
        return "a table (CSV or TSV)";
    }
    return {};
}

std::string text_of(const PaperFile& file, const PaperOptions& options) {
    if (file.bytes.starts_with("%PDF")) {
        throw InputError({file.name}, "is a PDF; save its text, or get its XML");
    }
    auto bytes = file.bytes;
    // Standoff files count the characters of the text as it is stored, carriage returns included.
    if (options.as_standoff && bytes.find('\0') == std::string::npos) {
        std::ranges::replace(bytes, '\r', ' ');
    }
    return decode_text({file.name, std::move(bytes), options.encoding});
}

}  // namespace

PaperRecord parse_text_paper(const PaperFile& file, const PaperOptions& options) {
    auto text = text_of(file, options);
    if (const auto format = unread_format(file, text); !format.empty()) {
        throw InputError({file.name}, fmt::format("is {}, which is not read; give JATS, PubMed's "
                                                  "XML or text, or one plain text for each paper",
                                                  format));
    }
    if (const auto form = pubmed_text_form(text); form != PubmedText::none) {
        return parse_pubmed_text(text, form);
    }
    PaperRecord record;
    record.version.kind = PaperVersion::Kind::plain_text;
    auto& paper = record.paper;
    paper.id = paper_name(file);
    paper.text = options.as_standoff ? text : with_whole_words(text);
    paper.is_plain_text = paper.text.size() == text.size();
    find_passages(record, read_pmc_header(record), options);
    if (file.proteins) {
        const auto name = std::filesystem::path(file.name).replace_extension(".a1");
        paper.proteins = parse_standoff(paper.text, {name, *file.proteins}).proteins;
    }
    return record;
}

}  // namespace tutti
