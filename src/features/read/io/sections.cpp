#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "features/read/io/paper_parts.hpp"

namespace tutti {
namespace {

constexpr std::size_t longest_heading = 80;

std::string_view section_with_key(const std::string& key) {
    constexpr auto sections = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"ABSTRACT SUMMARY", "abstract"},
         {"INTRODUCTION INTRO BACKGROUND MAIN MAINTEXT", "introduction"},
         {"RESULTS RESULT FINDINGS RESULTSANDDISCUSSION RESULTSDISCUSSION OBSERVATIONS", "results"},
         {"DISCUSSION INTERPRETATION", "discussion"},
         {"CONCLUSION CONCLUSIONS SIGNIFICANCE OUTLOOK PERSPECTIVES", "conclusion"},
         {"FIGURELEGENDS FIGURECAPTIONS FIGURES LEGENDS", "figure"},
         {"METHODS METHOD MATERIALS MATERIALSANDMETHODS MATERIALANDMETHODS MATERIALSMETHODS "
          "METHODSANDMATERIALS EXPERIMENTALPROCEDURES EXPERIMENTALSECTION EXPERIMENTALMETHODS "
          "METHODSSUMMARY METHODDETAILS STARMETHODS ONLINEMETHODS PATIENTSANDMETHODS "
          "SUBJECTSANDMETHODS METHODOLOGY",
          "methods"},
         {"REFERENCES BIBLIOGRAPHY LITERATURECITED REFS REFERENCESANDNOTES", "references"},
         {"ACKNOWLEDGMENTS ACKNOWLEDGEMENTS ABBREVIATIONS AUTHORCONTRIBUTIONS "
          "AUTHORSCONTRIBUTIONS COMPETINGINTERESTS",
          "notes"},
         {"SUPPLEMENTARYMATERIAL SUPPLEMENTARYMATERIALS SUPPORTINGINFORMATION "
          "SUPPLEMENTARYINFORMATION SUPPLEMENTARYDATA",
          "supplementary"}});
    static const auto by_key = [&] {
        std::unordered_map<std::string_view, std::string_view> all;
        for (const auto& [headings, section] : sections) {
            for (const auto heading : split(headings, " ")) all[heading] = section;
        }
        return all;
    }();
    const auto found = by_key.find(key);
    return found == by_key.end() ? std::string_view() : found->second;
}

/// The number that a heading starts with, or 0; and what follows it. "2.1" is no such number.
std::pair<std::uint32_t, std::string_view> split_number(std::string_view heading) {
    constexpr auto numerals = std::to_array<std::string_view>(
        {"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"});
    heading = heading.substr(std::min(heading.find_first_not_of("#* "), heading.size()));
    const auto label = heading.substr(0, heading.find_first_of(".) \t"));
    const auto rest = trim(heading.substr(std::min(label.size() + 1, heading.size())));
    if (rest.empty() || is_digit(rest[0])) return {0, heading};
    const auto* numeral = std::ranges::find(numerals, label);
    if (numeral != numerals.end()) return {numeral - numerals.begin() + 1, rest};
    const auto number = label.size() <= 2 ? parse_count(label) : std::nullopt;
    return {number.value_or(0), number ? rest : heading};
}

/// "Principal Findings" and "Conclusions/Significance", but not "Analysis of results".
std::string_view section_by_word(std::string_view heading) {
    const auto words = split(heading, " /&,:|*");
    if (words.size() > 4 || heading.ends_with('.')) return {};
    for (const auto word : words) {
        if (is_one_of(word, {"of", "the", "in", "for", "see"})) break;
        if (is_one_of(word, {"results", "findings", "discussion", "conclusion", "conclusions"})) {
            return section_with_key(upper_case(word));
        }
        if (is_one_of(word, {"concluding"})) return "conclusion";
    }
    return {};
}

}  // namespace

std::string_view section_under(std::string_view heading) {
    if (heading.size() > 50) return {};
    heading = split_number(trim(heading)).second;
    auto key = name_key(heading);
    std::erase_if(key, is_digit);
    const auto section = section_with_key(key);
    return section.empty() ? section_by_word(heading) : section;
}

bool is_skipped_section(std::string_view section) {
    return is_one_of(section, {"methods", "references", "notes", "supplementary"});
}

SectionTracker::Heading SectionTracker::form_of(std::string_view line) {
    // A numbered reference or step of a protocol has commas or a full stop.
    if (line.size() > longest_heading || line.ends_with('.') ||
        line.find_first_of(",;") != std::string_view::npos) {
        return {};
    }
    const auto [number, words] = split_number(line);
    const bool is_in_capitals = words.size() > 6 && std::ranges::all_of(words, [](char c) {
                                    return c == ' ' || (is_letter(c) && !is_small_letter(c));
                                });
    return {number, std::min(line.find_first_not_of('#'), line.size()), is_in_capitals};
}

/// A heading of the same rank as the one that began the skipping does.
bool SectionTracker::ends_skipping(std::string_view line, const Heading& form) const {
    if (form.hashes > 0 && heading_.hashes > 0) return form.hashes <= heading_.hashes;
    if (form.number > 0) {
        if (section_ == "notes") return true;
        return section_ != "references" && last_number_ > 0 && form.number > last_number_;
    }
    return form.is_in_capitals && heading_.is_in_capitals && heading_.number == 0 &&
           line.find(' ') != std::string_view::npos;
}

bool SectionTracker::begin_passage(std::string_view line) {
    const auto form = form_of(line);
    const auto named = section_under(line);
    is_at_heading_ = !named.empty();
    if (is_at_heading_) {
        section_ = named;
        heading_ = form;
    } else if (is_skipped_section(section_)) {
        // A heading may run into its text, as in "Results: We found".
        const auto opening = line.substr(0, 50);
        const auto mark = opening.find_first_of(":.");
        const auto run_in = mark < opening.size() ? section_under(opening.substr(0, mark)) : "";
        if (!run_in.empty() && !is_skipped_section(run_in)) {
            section_ = run_in;
        } else if (ends_skipping(line, form)) {
            section_.clear();
        } else {
            return false;
        }
    }
    if (form.number > 0) last_number_ = form.number;
    return is_at_heading_;
}

void SectionTracker::end_passage(std::string_view last_line, bool precedes_blank_line) {
    // Abbreviations and thanks take one paragraph, and may stand before the body of the paper.
    if (section_ == "notes" && !is_at_heading_ &&
        (precedes_blank_line || last_line.ends_with('.'))) {
        section_.clear();
    }
}

}  // namespace tutti
