#include "tutti/formats/paper_file.hpp"

#include <algorithm>
#include <array>

#include "formats/papers/paper_parts.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/standoff_file.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

using reading::Paper;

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
    if (next.empty() || !section_under(line).empty() || !section_under(next).empty()) return false;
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
void find_passages(Paper& paper, const PaperOptions& options) {
    const auto lines = lines_of(paper.text);
    const auto margin = margin_of(lines);
    std::string section;
    bool is_continued = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto line = trim(lines[i]);
        if (line.empty()) continue;
        const auto heading = is_continued ? "" : section_under(line);
        if (!heading.empty()) section = heading;
        if (is_skipped_section(section) && !options.all_sections && !options.as_standoff) continue;
        const auto begin = static_cast<std::uint32_t>(line.data() - paper.text.data());
        if (!is_continued) paper.passages.push_back({{begin, begin}, section, !heading.empty()});
        paper.passages.back().span.end = begin + line.size();
        is_continued = i + 1 < lines.size() && goes_on(line, trim(lines[i + 1]), margin);
    }
}

Paper parse_text(const PaperFile& file, const PaperOptions& options) {
    if (file.bytes.starts_with("%PDF")) {
        throw InputError({file.name}, "is a PDF; save its text, or get its XML");
    }
    Paper paper{.id = paper_name(file),
                .text = decode_text({file.name, file.bytes}),
                .is_plain_text = true};
    // Standoff files count the characters of the text as it is stored, carriage returns included.
    if (options.as_standoff && file.bytes.find('\r') != std::string::npos) {
        auto kept = file.bytes;
        std::ranges::replace(kept, '\r', ' ');
        if (kept.find('\0') == std::string::npos) paper.text = decode_text({file.name, kept});
    }
    find_passages(paper, options);
    if (file.proteins) {
        const auto name = std::filesystem::path(file.name).replace_extension(".a1");
        paper.proteins = parse_standoff(paper.text, {name, *file.proteins}).proteins;
    }
    return paper;
}

/// Files are often named by their ids.
void identify(Paper& paper, const PaperFile& file) {
    const auto name = paper_name(file);
    const auto digits = name.substr(std::min(name.find_first_of("0123456789"), name.size()));
    const auto prefix = name_key(name.substr(0, name.size() - digits.size()));
    if (paper.references.empty() && !digits.empty() && std::ranges::all_of(digits, is_digit)) {
        if (prefix == "PMC") set_id(paper.references, "PMCID", "PMC" + digits);
        if (prefix == "PMID" || (prefix.empty() && digits.size() >= 7)) {
            set_id(paper.references, "PMID", digits);
        }
    }
    if (paper.id.empty()) paper.id = id_in(paper.references, "PMCID");
    if (paper.id.empty()) paper.id = id_in(paper.references, "PMID");
    if (paper.id.empty()) paper.id = name;
    if (paper.references.empty()) set_id(paper.references, "FILE", on_one_line(name));
}

}  // namespace

std::string_view section_under(std::string_view heading) {
    constexpr auto sections = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"ABSTRACT SUMMARY", "abstract"},
         {"INTRODUCTION INTRO BACKGROUND", "introduction"},
         {"RESULTS RESULT FINDINGS RESULTSANDDISCUSSION RESULTSDISCUSSION", "results"},
         {"DISCUSSION", "discussion"},
         {"CONCLUSION CONCLUSIONS", "conclusion"},
         {"FIGURELEGENDS FIGURES LEGENDS", "figure"},
         {"METHODS METHOD MATERIALS MATERIALSANDMETHODS MATERIALANDMETHODS MATERIALSMETHODS "
          "METHODSANDMATERIALS EXPERIMENTALPROCEDURES EXPERIMENTALSECTION METHODSSUMMARY "
          "STARMETHODS "
          "ONLINEMETHODS PATIENTSANDMETHODS SUBJECTSANDMETHODS METHODOLOGY",
          "methods"},
         {"REFERENCES BIBLIOGRAPHY LITERATURECITED REFS ACKNOWLEDGMENTS ACKNOWLEDGEMENTS "
          "ABBREVIATIONS AUTHORCONTRIBUTIONS AUTHORSCONTRIBUTIONS COMPETINGINTERESTS",
          "references"},
         {"SUPPLEMENTARYMATERIAL SUPPLEMENTARYMATERIALS SUPPORTINGINFORMATION "
          "SUPPLEMENTARYINFORMATION SUPPLEMENTARYDATA",
          "supplementary"}});
    if (heading.size() > 40) return {};
    auto key = name_key(heading);
    std::erase_if(key, is_digit);
    for (const auto& [headings, section] : sections) {
        if (std::ranges::count(split(headings, " "), key) > 0) return section;
    }
    return {};
}

bool is_skipped_section(std::string_view section) {
    return is_one_of(section, {"methods", "references", "supplementary"});
}

Paper parse_paper(const PaperFile& file, const PaperOptions& options) {
    if (!file.fault.empty()) throw InputError(file.fault);
    const auto start = trim(std::string_view(file.bytes).substr(0, 200));
    if (start.empty()) throw InputError({file.name}, "is empty");
    const bool is_xml = format_ending(file.name).ends_with("xml") || start.starts_with("<?xml") ||
                        start.starts_with("<!DOCTYPE") || start.starts_with("<article") ||
                        file.record > 0;
    auto paper = is_xml ? parse_xml_paper(file, options) : parse_text(file, options);
    if (paper.text.size() > max_text_bytes) {
        throw InputError(
            {file.name},
            "holds more than the 2 MiB of text that one paper may; split it into files");
    }
    identify(paper, file);
    return paper;
}

}  // namespace tutti
