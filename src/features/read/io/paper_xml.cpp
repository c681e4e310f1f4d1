#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "features/read/io/paper_parts.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using reading::Paper;

constexpr int max_depth = 200;

/// With that of the elements within it.
std::string text_in(pugi::xml_node node, int depth = 0) {
    std::string text = node.value();
    if (depth == max_depth) return text;
    for (const auto child : node.children()) text += text_in(child, depth + 1);
    return text;
}

bool starts_with_letter(pugi::xml_node node) {
    const auto text = text_in(node);
    return !text.empty() && is_letter(text[0]);
}

/// "Ser", "pY" and the like, whose raised number is a position.
bool is_residue(std::string_view word) {
    if (word.size() > 1 && word[0] == 'p' && residue_named(word.substr(1))) word.remove_prefix(1);
    if (word.size() == 1) return std::string_view("STYKR").find(word) != std::string_view::npos;
    return residue_named(word) && word != "MET";
}

/// "V600E", "Ser15", "WT" or "flox/flox": what is raised after a name and is no part of it.
bool is_variant(std::string_view raised) {
    if (raised.starts_with("Δ") || is_one_of(raised, {"wt", "mut", "ko", "kd", "ca", "dn"})) {
        return true;
    }
    const auto number = raised.find_first_of("0123456789");
    if (number == std::string_view::npos) {
        return raised.find('/') != std::string_view::npos && is_letter(raised[0]);
    }
    auto residue = raised.substr(0, number);
    if (residue.ends_with('-')) residue.remove_suffix(1);
    return residue_named(residue) || is_residue(residue);
}

class PassageWriter {
public:
    PassageWriter(PaperRecord& record, const PaperOptions& options)
        : record_(record), paper_(record.paper), options_(options) {}

    void add(pugi::xml_node node, const std::string& section) {
        walk(node, section, 0);
        close(section, false);
    }

    /// For a part that is read only with all sections.
    void add_optional(pugi::xml_node node, const std::string& section) {
        if (options_.all_sections) return add(node, section);
        record_.omissions.insert(section);
    }

private:
    void write(std::string_view text) {
        auto& out = paper_.text;
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '&') {
                const auto name = text.substr(i + 1, text.substr(i + 1, 16).find(';'));
                if (name.size() > 1 && name.size() < 16 && i + 1 + name.size() < text.size() &&
                    std::ranges::all_of(name.substr(name.starts_with("b.") ? 2 : 0),
                                        is_name_character)) {
                    write_named(name);
                    i += name.size() + 1;
                    continue;
                }
            }
            if (static_cast<unsigned char>(text[i]) > ' ') {
                out += text[i];
            } else if (out.size() > begin_ && out.back() != ' ') {
                out += ' ';
            }
        }
    }

    void write_named(std::string_view name) {
        const auto character = character_named(name);
        if (character.empty()) record_.omissions.insert("characters of unknown name");
        write(character.empty() ? " " : character);
    }

    void close(const std::string& section, bool is_title) {
        auto& out = paper_.text;
        if (out.size() == begin_) return;
        paper_.passages.push_back({{begin_, size()}, section, is_title});
        out += '\n';
        begin_ = size();
    }

    std::uint32_t size() const { return paper_.text.size(); }

    void walk_children(pugi::xml_node node, const std::string& section, int depth) {
        if (depth == max_depth) throw InputError("its elements are nested too deeply");
        for (const auto child : node.children()) walk(child, section, depth + 1);
    }

    /// Raised numbers, as in "STAT3<sup>3,4</sup>", but not a position, a charge or an isotope.
    bool is_citation(pugi::xml_node raised) const {
        if (!raised.child("xref").empty()) return true;
        const auto text = text_in(raised);
        const auto numbers = trim(text);
        if (numbers.empty() || !is_digit(numbers[0]) || !is_digit(numbers.back()) ||
            std::ranges::any_of(numbers, is_letter)) {
            return false;
        }
        const std::string_view out = paper_.text;
        const auto word =
            out.substr(out.rend() - std::find_if_not(out.rbegin(), out.rend(), is_letter));
        if (out.ends_with('.') || out.ends_with(',')) return true;
        return !is_residue(word) && !starts_with_letter(raised.next_sibling());
    }

    void write_raised(pugi::xml_node node, const std::string& section, int depth) {
        if (is_citation(node)) return write_reference(node, section, depth);
        if (is_variant(trim(text_in(node)))) write(" ");
        walk_children(node, section, depth);
    }

    void write_reference(pugi::xml_node node, const std::string& section, int depth) {
        const auto begin = size();
        const auto earlier_noise = paper_.noise.size();
        const bool is_raised = std::string_view(node.name()) == "sup" || !node.child("sup").empty();
        if (is_raised) write("[");
        walk_children(node, section, depth);
        if (is_raised) write("]");
        paper_.noise.resize(earlier_noise);
        if (size() > begin) paper_.noise.push_back({begin, size()});
    }

    void write_section(pugi::xml_node node, const std::string& outer, int depth) {
        std::string section(section_under(node.attribute("sec-type").value()));
        if (section.empty()) section = section_under(text_in(node.child("title")));
        // An abstract has parts called "Methods" too.
        if (section.empty() || outer == "abstract") section = outer;
        if (options_.all_sections || !is_skipped_section(section)) {
            walk_children(node, section, depth);
        } else {
            record_.omissions.insert(section);
        }
        close(section, false);
    }

    void walk(pugi::xml_node node, const std::string& section, int depth) {
        const std::string_view name = node.name();
        if (node.type() != pugi::node_element) return write(node.value());
        if (name == "xref") return write_reference(node, section, depth);
        if (name == "sup") return write_raised(node, section, depth);
        if (name == "table") record_.omissions.insert("tables");
        if (name == "supplementary-material" && !options_.all_sections) {
            record_.omissions.insert("supplementary");
            return write(" ");
        }
        if (is_one_of(name, {"label", "object-id", "table", "graphic", "disp-formula", "tex-math",
                             "fn", "media", "ref-list", "table-wrap-foot", "permissions",
                             "CopyrightInformation", "break"})) {
            return write(" ");
        }
        const bool is_title =
            is_one_of(name, {"title", "article-title", "ArticleTitle", "BookTitle"});
        const bool is_float = is_one_of(name, {"fig", "table-wrap"});
        if (!is_title && !is_float &&
            !is_one_of(name, {"p", "sec", "AbstractText", "list-item", "td"})) {
            return walk_children(node, section, depth);
        }
        close(section, false);
        if (name == "sec") return write_section(node, section, depth);
        const auto own = is_float ? std::string("figure") : section;
        walk_children(node, own, depth);
        close(own, is_title);
    }

    PaperRecord& record_;
    Paper& paper_;
    const PaperOptions& options_;
    std::uint32_t begin_ = 0;
};

void note_typed_id(References& ids, std::string_view type, std::string_view id) {
    if (is_one_of(type, {"pmid", "pubmed"})) note_id(ids, "PMID", id);
    if (is_one_of(type, {"pmc", "pmcid"})) note_id(ids, "PMCID", id);
    if (type == "doi") note_id(ids, "DOI", decode_text({"its DOI", std::string(id)}));
}

void note_retractions(pugi::xml_node article, pugi::xml_node meta, PaperRecord& record) {
    auto& is_retracted = record.version.is_retracted;
    const bool is_notice = is_one_of(article.attribute("article-type").value(), {"retraction"});
    is_retracted = is_notice || is_one_of(article.attribute("article-type").value(),
                                          {"retracted-article", "withdrawn"});
    for (const auto link : meta.children("related-article")) {
        const std::string_view type = link.attribute("related-article-type").value();
        is_retracted = is_retracted || is_one_of(type, {"retraction-forward", "retraction"});
        if (!is_notice || type != "retracted-article") continue;
        References ids;
        note_typed_id(ids, link.attribute("ext-link-type").value(),
                      link.attribute("xlink:href").value());
        for (const auto id : link.children("pub-id")) {
            note_typed_id(ids, id.attribute("pub-id-type").value(), id.child_value());
        }
        note_withdrawal(record, ids, &PaperVersion::is_retracted);
    }
    for (const auto fact : meta.child("custom-meta-group").children("custom-meta")) {
        is_retracted = is_retracted ||
                       (std::string_view(fact.child_value("meta-name")).ends_with("retracted") &&
                        is_one_of(fact.child_value("meta-value"), {"yes", "true"}));
    }
}

void read_back_matter(pugi::xml_node back, PaperRecord& record, PassageWriter& writer) {
    if (!back.child("ref-list").empty()) record.omissions.insert("references");
    for (const auto appendices : back.children("app-group")) {
        writer.add_optional(appendices, "appendices");
    }
    for (auto section : back.children("sec")) {
        // Manuscripts keep their figures at the back.
        while (const auto figure = section.child("fig")) {
            writer.add(figure, "figure");
            section.remove_child(figure);
        }
        if (!section.child("p").empty() || !section.child("sec").empty()) {
            writer.add_optional(section, "appendices");
        }
    }
}

void read_jats(pugi::xml_node article, PaperRecord& record, PassageWriter& writer) {
    const auto meta = article.child("front").child("article-meta");
    for (const auto id : meta.children("article-id")) {
        note_typed_id(record.paper.references, id.attribute("pub-id-type").value(),
                      id.child_value());
    }
    const auto body = article.child("body");
    record.version.kind =
        body.empty() ? PaperVersion::Kind::abstract : PaperVersion::Kind::full_text;
    if (!body.empty()) {
        record.version.revision = parse_count(meta.child_value("article-version")).value_or(0);
    }
    note_retractions(article, meta, record);
    writer.add(meta.child("title-group").child("article-title"), "title");
    for (const auto abstract : meta.children("abstract")) writer.add(abstract, "abstract");
    writer.add(body, "body");
    for (const auto* floats : {"floats-group", "floats-wrap"}) {
        writer.add(article.child(floats), "figure");
    }
    read_back_matter(article.child("back"), record, writer);
    for (const auto* kind : {"sub-article", "response"}) {
        for (const auto inner : article.children(kind)) {
            writer.add_optional(inner.child("body"), "reviews and replies");
        }
    }
}

void note_pubmed_retractions(pugi::xml_node citation, PaperRecord& record) {
    auto& is_retracted = record.version.is_retracted;
    for (const auto type : citation.child("Article").child("PublicationTypeList").children()) {
        is_retracted = is_retracted || std::string_view(type.child_value()).starts_with("Retract");
    }
    for (const auto link : citation.child("CommentsCorrectionsList").children()) {
        const std::string_view type = link.attribute("RefType").value();
        is_retracted = is_retracted || is_one_of(type, {"RetractionIn", "RetractionOf",
                                                        "RetractedandRepublishedIn"});
        if (type != "RetractionOf") continue;
        References ids;
        note_id(ids, "PMID", link.child_value("PMID"));
        note_withdrawal(record, ids, &PaperVersion::is_retracted);
    }
}

/// For an article, or for a book or its chapter.
void read_pubmed(pugi::xml_node root, PaperRecord& record, PassageWriter& writer) {
    const auto book = root.child("BookDocument");
    const auto citation = book.empty() ? root.child("MedlineCitation") : book;
    const auto article = book.empty() ? citation.child("Article") : book;
    auto& paper = record.paper;
    note_id(paper.references, "PMID", citation.child_value("PMID"));
    paper.id = id_in(paper.references, "PMID");
    for (const auto id : root.child("PubmedData").child("ArticleIdList").children("ArticleId")) {
        note_typed_id(paper.references, id.attribute("IdType").value(), id.child_value());
    }
    record.version.kind = PaperVersion::Kind::abstract;
    for (const auto* part : {"Year", "Month", "Day"}) {
        record.version.revision = 100 * record.version.revision +
                                  citation.child("DateRevised").child(part).text().as_uint();
    }
    note_pubmed_retractions(citation, record);
    const auto title = article.child("ArticleTitle");
    writer.add(title.empty() ? book.child("Book").child("BookTitle") : title, "title");
    writer.add(article.child("Abstract"), "abstract");
    for (const auto other : citation.children("OtherAbstract")) {
        if (is_one_of(other.attribute("Language").value(), {"", "eng", "en"})) {
            writer.add(other, "abstract");
        } else {
            record.omissions.insert("abstracts in other languages");
        }
    }
}

void read_deletions(pugi::xml_node list, PaperRecord& record, PassageWriter& /*writer*/) {
    for (const auto pmid : list.children("PMID")) {
        References ids;
        note_id(ids, "PMID", pmid.child_value());
        note_withdrawal(record, ids, &PaperVersion::is_deleted);
    }
}

/// The code page to decode a file from; empty for those that the XML parser knows.
std::string code_page_of(std::string_view xml, const PaperOptions& options) {
    const auto words = split(xml.substr(0, xml.starts_with("<?xml") ? xml.find('>') : 0), " =\"'");
    const auto key = std::ranges::find(words, "encoding");
    const auto declared = words.end() - key > 1 ? key[1] : "utf-8";
    if (is_one_of(declared, {"utf-8", "utf8", "us-ascii"})) return options.encoding;
    return is_one_of(declared, {"iso-8859-1", "latin1", "utf-16"}) ? "" : std::string(declared);
}

[[noreturn]] void refuse_other_xml(const std::string& name, std::string_view root) {
    std::string_view kind = "XML of another kind";
    if (root == "collection") kind = "BioC";
    if (root == "TEI") kind = "TEI";
    if (is_one_of(root, {"html"})) kind = "HTML";
    throw InputError({name}, fmt::format("is {}, and so neither a JATS article nor PubMed records; "
                                         "give those, or plain text",
                                         kind));
}

}  // namespace

PaperRecord parse_xml_paper(const PaperFile& file, const PaperOptions& options) {
    const auto name =
        file.record > 0 ? fmt::format("{}, record {}", file.name, file.record) : file.name;
    const auto start = lower_case(trim(std::string_view(file.bytes).substr(0, 100)));
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        refuse_other_xml(name, "html");
    }
    const auto code_page = code_page_of(file.bytes, options);
    const auto decoded = code_page.empty() ? "" : decode_text({name, file.bytes, code_page});
    const auto& bytes = code_page.empty() ? file.bytes : decoded;
    pugi::xml_document document;
    const auto parsed = document.load_buffer(
        bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata,
        code_page.empty() ? pugi::encoding_auto : pugi::encoding_utf8);
    if (!parsed) {
        throw InputError(
            place_of_byte(name, bytes, parsed.offset),
            fmt::format("is no sound XML ({}); download it again", parsed.description()));
    }
    const auto root = document.find_node([](pugi::xml_node node) {
        return std::ranges::count(record_elements, std::string_view(node.name())) > 0;
    });
    const std::string_view outermost = document.document_element().name();
    if (root.empty() || outermost == "html") refuse_other_xml(name, outermost);

    PaperRecord record;
    PassageWriter writer(record, options);
    const std::string_view kind = root.name();
    auto* read = kind == "article" ? read_jats : read_pubmed;
    if (kind.starts_with("Delete")) read = read_deletions;
    parse_at({name}, [&] { read(root, record, writer); });
    if (decode_text({name, record.paper.text}).size() > record.paper.text.size()) {
        throw InputError({name}, "is not in the encoding that it declares; save it as UTF-8");
    }
    return record;
}

}  // namespace tutti
