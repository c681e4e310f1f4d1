#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "formats/papers/paper_parts.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

using reading::Paper;

constexpr int max_depth = 200;

/// The DTDs are not read, so the named characters that matter to names are known here.
std::string_view character_named(std::string_view name) {
    if (is_one_of(name, {"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "theta", "kappa",
                         "lambda", "mu"})) {
        return name;
    }
    return is_one_of(name, {"ndash", "mdash", "minus", "hyphen"}) ? "-" : " ";
}

class PassageWriter {
public:
    PassageWriter(Paper& paper, const PaperOptions& options) : paper_(paper), options_(options) {}

    void add(pugi::xml_node node, const std::string& section) {
        walk(node, section, 0);
        close(section, false);
    }

private:
    void write(std::string_view text) {
        auto& out = paper_.text;
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '&') {
                const auto name = text.substr(i + 1, text.substr(i + 1, 12).find(';'));
                if (name.size() < 12 && i + 1 + name.size() < text.size() &&
                    std::ranges::all_of(name, is_name_character)) {
                    write(character_named(name));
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

    /// Raised numbers after a word or a full stop, as in "was shown.<sup>3,4</sup>".
    bool is_citation(pugi::xml_node node) const {
        if (std::string_view(node.name()) != "sup") return false;
        if (!node.child("xref").empty()) return true;
        const std::string_view text = node.text().get();
        const auto& out = paper_.text;
        const auto word = std::string_view(out).substr(out.find_last_of(" \n") + 1);
        const bool follows_prose = word.size() > 4 && std::ranges::all_of(word, [](char c) {
                                       return c >= 'a' && c <= 'z';
                                   });
        return !text.empty() && is_digit(text[0]) && std::ranges::none_of(text, is_letter) &&
               (follows_prose || word.ends_with('.') || word.ends_with(','));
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
        if (section.empty()) section = section_under(node.child_value("title"));
        // An abstract has parts called "Methods" too.
        if (section.empty() || outer == "abstract") section = outer;
        if (options_.all_sections || !is_skipped_section(section)) {
            walk_children(node, section, depth);
        }
        close(section, false);
    }

    void walk(pugi::xml_node node, const std::string& section, int depth) {
        const std::string_view name = node.name();
        if (node.type() != pugi::node_element) return write(node.value());
        if (name == "xref" || is_citation(node)) return write_reference(node, section, depth);
        if (is_one_of(name, {"label", "object-id", "table", "graphic", "disp-formula", "tex-math",
                             "fn", "media", "ref-list", "table-wrap-foot", "permissions",
                             "CopyrightInformation", "break"}) ||
            (name == "supplementary-material" && !options_.all_sections)) {
            return write(" ");
        }
        const bool is_title = is_one_of(name, {"title", "article-title", "ArticleTitle"});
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

    Paper& paper_;
    const PaperOptions& options_;
    std::uint32_t begin_ = 0;
};

void note_id(Paper& paper, std::string_view type, std::string_view given) {
    std::string id(trim(given));
    const bool is_number = !id.empty() && id.size() < 20 && std::ranges::all_of(id, is_digit);
    if (is_one_of(type, {"pmid", "pubmed"}) && is_number) set_id(paper.references, "PMID", id);
    if (is_one_of(type, {"pmc", "pmcid"})) {
        if (id.starts_with("PMC")) return note_id(paper, type, id.substr(3));
        if (is_number) set_id(paper.references, "PMCID", "PMC" + id);
    }
    if (type == "doi" && !id.empty()) set_id(paper.references, "DOI", decode_text({"its DOI", id}));
}

void read_jats(pugi::xml_node article, Paper& paper, PassageWriter& writer) {
    const auto meta = article.child("front").child("article-meta");
    for (const auto id : meta.children("article-id")) {
        note_id(paper, id.attribute("pub-id-type").value(), id.child_value());
    }
    writer.add(meta.child("title-group").child("article-title"), "title");
    for (const auto abstract : meta.children("abstract")) writer.add(abstract, "abstract");
    writer.add(article.child("body"), "body");
    for (const auto* floats : {"floats-group", "floats-wrap"}) {
        writer.add(article.child(floats), "figure");
    }
    // Manuscripts keep their figures at the back.
    for (const auto section : article.child("back").children("sec")) {
        for (const auto figure : section.children("fig")) writer.add(figure, "figure");
    }
}

void read_pubmed(pugi::xml_node record, Paper& paper, PassageWriter& writer) {
    const auto citation = record.child("MedlineCitation");
    note_id(paper, "pmid", citation.child_value("PMID"));
    paper.id = id_in(paper.references, "PMID");
    for (const auto id : record.child("PubmedData").child("ArticleIdList").children("ArticleId")) {
        note_id(paper, id.attribute("IdType").value(), id.child_value());
    }
    writer.add(citation.child("Article").child("ArticleTitle"), "title");
    writer.add(citation.child("Article").child("Abstract"), "abstract");
}

}  // namespace

Paper parse_xml_paper(const PaperFile& file, const PaperOptions& options) {
    const auto name =
        file.record > 0 ? fmt::format("{}, record {}", file.name, file.record) : file.name;
    pugi::xml_document document;
    const auto parsed = document.load_buffer(file.bytes.data(), file.bytes.size(),
                                             pugi::parse_default | pugi::parse_ws_pcdata);
    if (!parsed) {
        throw InputError(
            place_of_byte(name, file.bytes, parsed.offset),
            fmt::format("is no sound XML ({}); download it again", parsed.description()));
    }
    const auto root = document.find_node([](pugi::xml_node node) {
        return is_one_of(node.name(), {"article", "PubmedArticle"});
    });
    if (root.empty()) {
        throw InputError({name}, "is XML, but neither a JATS article nor PubMed records");
    }

    Paper paper;
    PassageWriter writer(paper, options);
    parse_at({name},
             [&] { (root.name()[0] == 'a' ? read_jats : read_pubmed)(root, paper, writer); });
    if (decode_text({name, paper.text}).size() > paper.text.size()) {
        throw InputError({name}, "is not in the encoding that it declares; save it as UTF-8");
    }
    return paper;
}

}  // namespace tutti
