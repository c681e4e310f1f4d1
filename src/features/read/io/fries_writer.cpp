#include "features/read/io/fries_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/io/indra_json.hpp"

namespace tutti {
namespace {

using namespace reading;

/// In the order of `EntityType`.
constexpr auto entity_types = std::to_array<std::string_view>(
    {"bioprocess", "cellular-component", "protein", "family", "simple-chemical", "site", "disease",
     "species", "celltype", "cellline", "organ", "tissuetype"});
constexpr auto facet_names =
    std::to_array<std::string_view>({"", "location", "", "", "", "", "", "organism", "cell-type",
                                     "cell-line", "organ", "tissue-type"});
/// In the order of `EventKind`.
constexpr auto event_types = std::to_array<std::string_view>(
    {"protein-modification", "complex-assembly", "translocation", "transcription", "amount",
     "amount", "amount", "conversion", "regulation", "activation"});

class Object {
public:
    explicit Object(std::string_view type) { text("object-type", type); }

    Object& raw(std::string_view key, std::string_view json) {
        ((((members_ += members_.empty() ? "\"" : ",\"") += key) += "\":") += json);
        return *this;
    }
    Object& text(std::string_view key, std::string_view value) {
        return raw(key, json_text(value));
    }
    Object& list(std::string_view key, const std::vector<std::string>& items) {
        return raw(key, '[' + joined(items, ",") + ']');
    }
    std::string json() const { return '{' + members_ + '}'; }

private:
    std::string members_;
};

std::string space_of(const Reference& reference) {
    if (reference.space == "UP") return "uniprot";
    if (reference.space == "IP") return "interpro";
    if (reference.space == "PF") return "pfam";
    if (reference.space == "CVCL") return "cellosaurus";
    return reference.space == "PR" ? "proonto" : lower_case(reference.space);
}

std::string xref(const Reference& reference) {
    return Object("db-reference")
        .text("namespace", space_of(reference))
        .text("id", reference.id)
        .json();
}

class FriesWriter {
public:
    FriesWriter(const Paper& paper, const Reading& reading)
        : paper_(paper), reading_(reading), index_(paper.text), passages_(paper.passages) {
        // Places in a plain text count from the start of its file.
        if (paper.is_plain_text) passages_ = {{{0, static_cast<std::uint32_t>(paper.text.size())}}};
        const ContextFinder finder(reading);
        for (Index i = 0; i < reading.sentences.size(); ++i) contexts_.push_back(finder.around(i));
    }

    FriesFiles files() const {
        std::vector<std::string> sentences;
        std::vector<std::string> entities;
        std::vector<std::string> events;
        for (Index i = 0; i < passages_.size(); ++i) sentences.push_back(passage(i));
        for (Index i = 0; i < reading_.sentences.size(); ++i) {
            sentences.push_back(sentence(i));
            if (!contexts_[i].empty()) entities.push_back(context(i));
        }
        for (Index i = 0; i < reading_.entities.size(); ++i) entities.push_back(entity(i));
        for (Index i = 0; i < reading_.events.size(); ++i) events.push_back(event(i));
        return {collection(sentences), collection(entities), collection(events)};
    }

private:
    std::string id(std::string_view kind, Index index) const {
        return fmt::format("{}-{}-{}", kind, paper_.id, index);
    }

    std::string collection(const std::vector<std::string>& frames) const {
        Object meta("meta-info");
        meta.text("doc-id", paper_.id).text("component", "tutti").text("component-type", "machine");
        for (const auto& [space, value] : paper_.references) meta.text(lower_case(space), value);
        return Object("frame-collection")
                   .raw("object-meta", meta.json())
                   .raw("frames", "[\n" + joined(frames, ",\n") + "\n]")
                   .json() +
               '\n';
    }

    Object frame(std::string_view type, std::string_view kind, Index index) const {
        return Object("frame").text("frame-type", type).text("frame-id", id(kind, index));
    }

    Index passage_of(Index sentence) const {
        return paper_.is_plain_text ? 0 : reading_.sentences[sentence].passage;
    }

    void place(Object& frame, Span span, Index sentence) const {
        const auto passage = passage_of(sentence);
        const auto start = index_.character_at(passages_[passage].span.begin);
        frame.text("text", paper_.at(span));
        for (const auto& [key, byte] :
             {std::pair("start-pos", span.begin), std::pair("end-pos", span.end)}) {
            frame.raw(key, Object("relative-pos")
                               .text("reference", id("pass", passage))
                               .raw("offset", std::to_string(index_.character_at(byte) - start))
                               .json());
        }
    }

    void place_mention(Object& frame, Span span, Index sentence) const {
        place(frame, span, sentence);
        frame.text("sentence", id("sent", sentence));
        if (!contexts_[sentence].empty()) frame.list("context", {json_text(id("cntx", sentence))});
    }

    std::string passage(Index i) const {
        const auto& [span, section, is_title] = passages_[i];
        return frame("passage", "pass", i)
            .text("index", std::to_string(i))
            .text("section-id", section)
            .text("section-name", section)
            .raw("is-title", is_title ? "true" : "false")
            .text("text", paper_.at(span))
            .json();
    }

    std::string sentence(Index i) const {
        auto made = frame("sentence", "sent", i).text("passage", id("pass", passage_of(i)));
        place(made, reading_.sentences[i].span, i);
        const auto& section = paper_.passages[reading_.sentences[i].passage].section;
        if (!section.empty()) made.list("sections", {json_text(section)});
        return made.json();
    }

    std::string context(Index sentence) const {
        std::map<std::string_view, std::vector<std::string>> terms_by_facet;
        std::map<std::string, std::map<int, int>> counts;
        for (const auto [mention, distance] : contexts_[sentence]) {
            const auto& found = reading_.entities[mention];
            const auto term =
                json_text(space_of(found.references[0]) + ':' + found.references[0].id);
            if (!counts.contains(term)) {
                terms_by_facet[facet_names.at(static_cast<std::size_t>(found.type))].push_back(
                    term);
            }
            ++counts[term][distance];
        }
        Object facets("facet-set");
        for (const auto& [facet, terms] : terms_by_facet) facets.list(facet, terms);
        const auto frequencies = mapped(counts, [](const auto& term) {
            if (term.second.contains(-1)) return term.first + R"(:"default")";
            const auto cells = mapped(term.second, [](auto cell) {
                return fmt::format(R"("{}":"{}")", cell.first, cell.second);
            });
            return term.first + ":{" + joined(cells, ",") + '}';
        });
        facets.raw("freqs", '{' + joined(frequencies, ",") + '}');
        return frame("context", "cntx", sentence)
            .text("scope", id("sent", sentence))
            .raw("facets", facets.json())
            .json();
    }

    std::string entity(Index i) const {
        const auto& found = reading_.entities[i];
        auto made = frame("entity-mention", "ment", i)
                        .text("type", entity_types.at(static_cast<std::size_t>(found.type)));
        place_mention(made, found.span, found.sentence);
        auto references = found.references;
        if (references.empty()) {
            references.push_back({"uaz", "UAZ"});
            for (const unsigned char byte : paper_.at(found.span)) {
                references[0].id += fmt::format("{:02X}", byte);
            }
        }
        // The cross-references of a family or a chemical lead to namespaces that FRIES lacks.
        const auto primary = references[0].space;
        std::erase_if(references, [&](const Reference& one) {
            return one.space != primary && (primary != "HGNC" || one.space != "UP");
        });
        made.list("xrefs", mapped(references, xref));
        if (!found.alternatives.empty()) made.list("alt-xrefs", mapped(found.alternatives, xref));
        auto modifications = mapped(found.states, [](const State& state) {
            auto one = Object("modification").text("type", state.modification);
            if (!state.site.empty()) one.text("site", state.site);
            return one.raw("negated", state.is_negated ? "true" : "false").json();
        });
        if (!found.mutation.empty()) {
            modifications.push_back(Object("modification")
                                        .text("type", "mutation")
                                        .text("evidence", found.mutation)
                                        .json());
        }
        if (found.is_wild_type) {
            modifications.push_back(Object("modification").text("type", "wild-type").json());
        }
        if (!modifications.empty()) made.list("modifications", modifications);
        return made.json();
    }

    /// From the first to the last of its words, leaving out antecedents in other sentences.
    Span extent(const Event& event) const {
        auto span = event.trigger;
        for (const auto& argument : event.arguments) {
            const auto part = argument.is_event ? extent(reading_.events[argument.index])
                                                : reading_.entities[argument.index].span;
            if (!reading_.sentences[event.sentence].span.contains(part)) continue;
            span = {std::min(span.begin, part.begin), std::max(span.end, part.end)};
        }
        return span;
    }

    std::string_view text_of(const Argument& argument) const {
        if (argument.is_event) return paper_.at(extent(reading_.events[argument.index]));
        const auto& found = reading_.entities[argument.index];
        const auto text = paper_.at(found.span);
        return found.type == EntityType::site && is_digit(text[0]) ? found.name : text;
    }

    std::vector<std::string> arguments(const Event& event) const {
        const auto controllers = event.all(Role::controller);
        std::vector<std::string> all;
        std::map<Role, int> counts;
        std::vector<std::string> members;
        std::vector<std::string> member_texts;
        for (const auto& argument : event.arguments) {
            const auto target = id(argument.is_event ? "evem" : "ment", argument.index);
            if (argument.role == Role::controller && controllers.size() > 1) {
                members.push_back(
                    fmt::format(R"("theme{}":{})", members.size() + 1, json_text(target)));
                member_texts.emplace_back(text_of(argument));
                continue;
            }
            all.push_back(Object("argument")
                              .text("type", name_of(argument.role))
                              .text("argument-type", argument.is_event ? "event" : "entity")
                              .text("text", text_of(argument))
                              .raw("index", std::to_string(counts[argument.role]++))
                              .text("arg", target)
                              .json());
        }
        if (!members.empty()) {
            all.push_back(Object("argument")
                              .text("type", "controller")
                              .text("argument-type", "complex")
                              .text("text", joined(member_texts, " and "))
                              .raw("index", "0")
                              .raw("args", '{' + joined(members, ",") + '}')
                              .json());
        }
        return all;
    }

    std::string event(Index i) const {
        const auto& found = reading_.events[i];
        auto made = frame("event-mention", "evem", i)
                        .text("type", event_types.at(static_cast<std::size_t>(found.kind)));
        auto subtype = lower_case(type_name(found));
        std::ranges::replace(subtype, '_', '-');
        if (found.kind != EventKind::binding) made.text("subtype", subtype);
        place_mention(made, extent(found), found.sentence);
        made.text("trigger", paper_.at(found.trigger))
            .text("found-by", found.rule)
            .text("verbose-text", paper_.at(reading_.sentences[found.sentence].span))
            .raw("is-direct", found.is_direct ? "true" : "false");
        if (found.is_negated) made.raw("is-negated", "true");
        if (found.is_hypothesis) made.raw("is-hypothesis", "true");
        return made.list("arguments", arguments(found)).json();
    }

    const Paper& paper_;
    const Reading& reading_;
    CharacterIndex index_;
    std::vector<Passage> passages_;
    std::vector<std::vector<ContextMention>> contexts_;
};

}  // namespace

FriesFiles fries_files(const Paper& paper, const Reading& reading) {
    return FriesWriter(paper, reading).files();
}

}  // namespace tutti
