#include "features/read/io/paper_file.hpp"

#include <algorithm>

#include "base/core/text.hpp"
#include "base/table/input_file.hpp"
#include "features/read/io/paper_parts.hpp"
#include "knowledge/digest.hpp"
#include "knowledge/paper_id.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using reading::Paper;

/// Files are often named by their ids.
void identify(PaperRecord& record, const PaperFile& file) {
    auto& paper = record.paper;
    const auto name = paper_name(file);
    const auto [space, id] = paper_named(name);
    if (paper.references.empty() && space != "FILE") set_id(paper.references, space, id);
    if (const auto dot = name.find('.'); space == "PMCID" && dot != std::string::npos) {
        record.version.revision = parse_count(name.substr(dot + 1)).value_or(0);
    }
    if (paper.id.empty()) paper.id = id_in(paper.references, "PMCID");
    if (paper.id.empty()) paper.id = id_in(paper.references, "PMID");
    if (paper.id.empty()) paper.id = name;
    if (!paper.references.empty()) return;
    const auto copy = file.namesake > 0 ? " #" + std::to_string(file.namesake) : "";
    set_id(paper.references, "FILE", id + copy);
}

PaperVersion version_with_ids(PaperVersion version, const References& ids) {
    std::size_t rank = 0;
    for (const auto* space : {"PMID", "PMCID", "DOI"}) {
        const auto id = id_in(ids, space);
        version.keys.at(rank++) = id.empty() ? 0 : hash_of(id);
    }
    return version;
}

/// The same however the text is spaced and wrapped; 0 if there is none.
std::uint64_t key_of_text(std::string text) {
    std::erase_if(text, [](unsigned char c) { return c <= ' '; });
    return text.empty() ? 0 : hash_of(text);
}

bool is_xml(const PaperFile& file) {
    const auto start = trim(std::string_view(file.bytes).substr(0, 200));
    const auto starts = [&](auto... words) { return (start.starts_with(words) || ...); };
    return format_ending(file.name).ends_with("xml") ||
           starts("<?xml", "<!DOCTYPE", "<!doctype", "<html", "<article", "<Pubmed", "<Delete",
                  "<collection");
}

}  // namespace

void note_id(References& ids, std::string_view space, std::string_view written) {
    const bool lacks_prefix = space == "PMCID" && parse_count(trim(written));
    const auto id = paper_reference((lacks_prefix ? "PMC" : "") + std::string(written));
    if (id.space == space) set_id(ids, space, id.id);
}

void note_withdrawal(PaperRecord& record, const References& ids, bool PaperVersion::*how) {
    if (!ids.empty()) record.withdrawals.emplace_back(version_with_ids({}, ids)).*how = true;
}

bool is_title_of_retracted(std::string_view title) {
    const auto end = title.find_first_of(":]");
    return title.starts_with("RETRACTED") || title.ends_with("[Retracted]") ||
           (end < 30 && is_one_of(title.substr(0, end),
                                  {"retracted", "retracted article", "[retracted", "withdrawn"}));
}

PaperRecord parse_record(const PaperFile& file, const PaperOptions& options) {
    if (!file.fault.empty()) throw InputError(file.fault);
    if (trim(file.bytes).empty()) throw InputError({file.name}, "is empty");
    auto record = is_xml(file) ? parse_xml_paper(file, options) : parse_text_paper(file, options);
    const auto& paper = record.paper;
    if (paper.text.size() > max_text_bytes) {
        throw InputError(
            {file.name},
            "holds more than the 2 MiB of text that one paper may; split it into files");
    }
    if (record.version.kind == PaperVersion::Kind::no_paper) return record;
    identify(record, file);
    record.version = version_with_ids(record.version, paper.references);
    record.version.keys.back() = key_of_text(paper.text);
    if (!paper.passages.empty() && is_title_of_retracted(trim(paper.at(paper.passages[0].span)))) {
        record.version.is_retracted = true;
    }
    return record;
}

Paper parse_paper(const PaperFile& file, const PaperOptions& options) {
    return parse_record(file, options).paper;
}

}  // namespace tutti
