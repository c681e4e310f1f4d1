#include "knowledge/paper_id.hpp"

#include <algorithm>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_whole_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// "PMC12.3" is the third version of PMC12.
std::string_view without_version(std::string_view number) {
    const auto dot = number.find('.');
    return is_whole_number(number.substr(dot + 1)) ? number.substr(0, dot) : number;
}

std::string without_leading_zeros(std::string_view number) {
    return std::string(number.substr(std::min(number.find_first_not_of('0'), number.size() - 1)));
}

/// A bare number may as well count the user's files, or be a year or a day.
bool looks_like_pmid(std::string_view number) {
    const bool is_day = number.size() == 8 && number >= "1990" && number < "2040" &&
                        number.substr(4, 2) >= "01" && number.substr(4, 2) <= "12" &&
                        number.substr(6) >= "01" && number.substr(6) <= "31";
    return (number.size() == 7 || number.size() == 8) && number[0] != '0' && !is_day;
}

}  // namespace

Reference paper_reference(std::string_view written) {
    written = trim(written);
    const auto start = std::min(written.find_first_of(digits), written.size());
    const auto label = name_key(written.substr(0, start));
    auto rest = written.substr(start);
    if (rest.starts_with("10.") && rest.find('/') != std::string_view::npos &&
        (label.empty() || label.ends_with("DOI") || label.ends_with("DOIORG"))) {
        return {"DOI", lower_case(rest)};
    }
    while (rest.ends_with('/') || rest.ends_with('.')) rest.remove_suffix(1);

    const bool is_address = label.find("NCBINLMNIHGOV") != std::string::npos ||
                            label.find("EUROPEPMCORG") != std::string::npos ||
                            label.find("IDENTIFIERSORG") != std::string::npos;
    if (is_one_of(label, {"PMC", "PMCPMC", "PMCID", "PMCIDPMC"}) ||
        (is_address && label.ends_with("PMC"))) {
        const auto number = without_version(rest);
        if (is_whole_number(number)) return {"PMCID", "PMC" + without_leading_zeros(number)};
    } else if (is_one_of(label, {"", "PMID", "PMIDS", "PUBMED", "PUBMEDID", "MEDLINE"}) ||
               (is_address && (label.ends_with("MED") || label.ends_with("PUBMEDNCBINLMNIHGOV")))) {
        const auto number = without_idle_decimal(rest);
        if (is_whole_number(number)) return {"PMID", without_leading_zeros(number)};
    }
    return {"FILE", std::string(written)};
}

Reference paper_named(std::string_view file_stem) {
    auto id = paper_reference(file_stem);
    if (id.space == "PMID" && !is_letter(file_stem[0]) && !looks_like_pmid(file_stem)) {
        return {"FILE", "file " + std::string(file_stem)};
    }
    return {std::move(id.space), on_one_line(id.id)};
}

void standardize_paper(Evidence& evidence) {
    if (!evidence.pmid.empty() && !is_whole_number(evidence.pmid)) {
        evidence.pmid = paper_reference(evidence.pmid).id;
    }
    for (auto& [space, id] : evidence.paper) {
        if (space == "FILE" && is_whole_number(id)) {
            id = paper_named(id).id;
        } else if (space == "PMCID" && is_whole_number(id)) {
            id.insert(0, "PMC");
        } else if (!is_whole_number(id) && is_one_of(space, {"PMID", "PMCID", "DOI"})) {
            id = paper_reference(id).id;
        }
    }
}

}  // namespace tutti
