#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/io/json_values.hpp"
#include "knowledge/paper_id.hpp"

namespace tutti {
namespace {

using Names = std::pair<std::string_view, std::string_view>;

constexpr auto namespaces = std::to_array<Names>({{"uniprot", "UP"},
                                                  {"fplx", "FPLX"},
                                                  {"be", "FPLX"},
                                                  {"pfam", "PF"},
                                                  {"interpro", "IP"},
                                                  {"hgnc", "HGNC"},
                                                  {"chebi", "CHEBI"},
                                                  {"pubchem", "PUBCHEM"},
                                                  {"go", "GO"},
                                                  {"mesh", "MESH"},
                                                  {"hmdb", "HMDB"},
                                                  {"proonto", "PR"}});

constexpr auto context_kinds = std::to_array<Names>({{"organism", "species"},
                                                     {"cell-type", "cell_type"},
                                                     {"cell-line", "cell_line"},
                                                     {"organ", "organ"},
                                                     {"location", "location"}});

void add_reference(References& references, JsonValue xref) {
    const auto space = lower_case(text_at(xref, "namespace"));
    const auto id = text_at(xref, "id");
    const auto* known = std::ranges::find(namespaces, space, &Names::first);
    if (known == namespaces.end() || id.empty()) return;
    if (const auto mark = id.find('#'); space == "uniprot" && mark != std::string::npos) {
        return set_id(references, "UPPRO", id.substr(mark + 1));
    }
    set_id(references, known->second, space == "hgnc" ? id.substr(id.find(':') + 1) : id);
}

/// "V600E", or any other words for a mutation of which nothing is known.
Mutation mutation_in(std::string_view text) {
    const auto begin = text.find_first_of("0123456789");
    const auto end = text.find_first_not_of("0123456789", begin);
    if (end == std::string_view::npos) return {};
    const auto from = residue_named(text.substr(0, begin));
    const auto to = residue_named(text.substr(end));
    return from && to ? Mutation{std::string(text.substr(begin, end - begin)), *from, *to}
                      : Mutation{};
}

void add_state(Agent& agent, JsonValue state) {
    const auto name = text_at(state, "type");
    if (is_one_of(name, {"mutation", "mutant"})) {
        return agent.mutations.push_back(mutation_in(text_at(state, "evidence")));
    }
    const auto kind = statement_of_type(name);
    if (!kind && !is_one_of(name, {"unknown"})) return;
    const bool is_modified = (!kind || kind->type != StatementType::demodification) &&
                             !flag_at(state, "negated").value_or(false);
    for (const auto& site : sites_or_blank(text_at(state, "site"))) {
        agent.modifications.push_back(
            {kind ? kind->modification : ModificationType::any, site, is_modified});
    }
}

std::vector<JsonValue> arguments_of(JsonValue event, std::string_view role) {
    auto arguments = items_at(event, "arguments");
    std::erase_if(arguments, [&](JsonValue argument) {
        const auto name = text_at(argument, "type");
        return (name.empty() ? text_at(argument, "argument-label") : name) != role;
    });
    return arguments;
}

std::string text_in_role(JsonValue event, std::string_view role) {
    const auto arguments = arguments_of(event, role);
    return arguments.empty() ? std::string() : text_at(arguments.front(), "text");
}

bool is_negative(JsonValue event) {
    return text_at(event, "subtype").starts_with("negative");
}

StatementType change_of_state(bool adds) {
    return adds ? StatementType::modification : StatementType::demodification;
}

class Article {
public:
    Article(JsonValue article, const Ontology& ontology) : ontology_(ontology) {
        for (const auto* part : {"entities", "events", "sentences"}) {
            const auto collection = member_of(article, part);
            if (!collection) continue;
            for (const auto frame : items_at(*collection, "frames")) {
                frames_.emplace(text_at(frame, "frame-id"), frame);
                if (text_at(frame, "frame-type") == "event-mention") events_.push_back(frame);
            }
            if (const auto meta = member_of(*collection, "object-meta")) {
                identify(*meta);
            }
        }
    }

    const std::vector<JsonValue>& events() const { return events_; }

    /// Nothing for an event that only serves as the argument of a regulation.
    std::vector<Statement> statements_of(JsonValue event) const {
        if (flag_at(event, "is-negated") == true) throw InputError("the event is negated");
        const auto type = text_at(event, "type");
        if (type == "regulation" || type == "activation") return regulation(event);
        Statement statement{.evidence = {evidence_of(event, event)}};
        if (type == "complex-assembly") {
            if (!flag_at(event, "is-direct")) {
                throw InputError("a complex that is not known to be direct");
            }
            statement.type = StatementType::complex;
            statement.objects = agents_in(event, "theme");
        } else if (type == "translocation") {
            statement.type = StatementType::translocation;
            statement.objects = {agents_in(event, "theme").front()};
            statement.from_location = location_in(event, "source");
            statement.to_location = location_in(event, "destination");
            if (statement.from_location.empty() && statement.to_location.empty()) {
                throw InputError("a translocation without a known location");
            }
        } else if (type == "conversion") {
            statement.type = StatementType::conversion;
            if (!arguments_of(event, "controller").empty()) {
                statement.subject = controller_of(event);
            }
            statement.objects = agents_in(event, "substrate");
            statement.products = agents_in(event, "product");
        } else {
            return {};
        }
        return {statement};
    }

private:
    JsonValue frame(const std::string& id) const {
        const auto found = frames_.find(id);
        if (found == frames_.end()) throw InputError("an event refers to a frame that is missing");
        return found->second;
    }

    Agent agent_of(JsonValue entity) const {
        if (text_at(entity, "frame-type") == "event-mention") {
            throw InputError("an event stands where a statement needs an entity");
        }
        const auto text = text_at(entity, "text");
        if (text.empty()) throw InputError("an entity has no text");
        References references;
        for (const auto xref : items_at(entity, "xrefs")) add_reference(references, xref);
        set_id(references, "TEXT", text);
        auto agent = standard_agent(text, std::move(references), ontology_);
        for (const auto state : items_at(entity, "modifications")) add_state(agent, state);
        return agent;
    }

    Agent agent_in(JsonValue argument) const {
        const auto members = member_of(argument, "args");
        if (!members) return agent_of(frame(text_at(argument, "arg")));
        std::vector<Agent> agents;
        for (const auto member : object_of(*members, "args")) {
            agents.push_back(agent_of(frame(text_of(member.value))));
        }
        if (agents.empty()) throw InputError("a complex has no members");
        return bound_together(std::move(agents));
    }

    /// At least one.
    std::vector<Agent> agents_in(JsonValue event, std::string_view role) const {
        const auto arguments = arguments_of(event, role);
        if (arguments.empty()) throw InputError(fmt::format("an event has no {}", role));
        return mapped(arguments, [&](JsonValue argument) { return agent_in(argument); });
    }

    Agent controller_of(JsonValue event) const { return agents_in(event, "controller").front(); }

    std::string location_in(JsonValue event, std::string_view role) const {
        if (arguments_of(event, role).empty()) return {};
        const auto place = agents_in(event, role).front();
        const auto id = id_in(place.references, "GO");
        if (id.empty()) return {};
        if (location_names_.empty()) {
            ontology_[Ontology::Part::locations].for_each(
                [&](auto name, auto go_id) { location_names_.emplace(go_id, name); });
        }
        const auto found = location_names_.find(id);
        return found != location_names_.end() ? std::string(found->second) : lower_case(place.name);
    }

    std::vector<ContextTerm> context_of(JsonValue event) const {
        std::vector<ContextTerm> context;
        const auto found = frames_.find(text_at(event, "context"));
        const auto facets =
            found == frames_.end() ? std::nullopt : member_of(found->second, "facets");
        if (!facets) return context;
        for (const auto& [facet, kind] : context_kinds) {
            const auto [space, id] = reference_of(text_at(*facets, facet));
            if (!id.empty()) context.push_back({std::string(kind), "", {{upper_case(space), id}}});
        }
        return context;
    }

    /// Reach gives only the name of the paper's file; tutti adds the ids that it found.
    void identify(JsonValue meta) {
        paper_ids_.clear();
        for (const auto* space : {"PMID", "PMCID", "DOI", "FILE"}) {
            const auto id = text_at(meta, lower_case(space));
            if (!id.empty()) set_id(paper_ids_, space, id);
        }
        const auto name = text_at(meta, "doc-id");
        if (paper_ids_.empty() && !name.empty()) paper_ids_ = {paper_named(name)};
    }

    /// The sentence and rule are those of the inner event; a doubt about either is one about both.
    Evidence evidence_of(JsonValue inner, JsonValue outer) const {
        Evidence evidence{.source = "reach", .text = text_at(inner, "verbose-text")};
        if (evidence.text.empty()) {
            const auto sentence = frames_.find(text_at(inner, "sentence"));
            if (sentence != frames_.end()) evidence.text = text_at(sentence->second, "text");
        }
        evidence.paper = paper_ids_;
        evidence.rule = text_at(inner, "found-by");
        evidence.hypothesis =
            flag_at(inner, "is-hypothesis") == true || flag_at(outer, "is-hypothesis") == true;
        evidence.direct = flag_at(inner, "is-direct").value_or(false);
        evidence.context = context_of(inner);
        return evidence;
    }

    std::vector<Statement> regulation(JsonValue event) const {
        const auto controlled = arguments_of(event, "controlled");
        if (controlled.empty()) throw InputError("a regulation controls nothing");
        if (text_at(controlled.front(), "argument-type") != "event") return activation(event);

        const auto inner = frame(text_at(controlled.front(), "arg"));
        if (flag_at(inner, "is-negated") == true) throw InputError("the event is negated");
        const auto type = text_at(inner, "type");
        const auto subtype = text_at(inner, "subtype");
        const bool is_amount = type == "transcription" || type == "amount";
        auto statement = is_amount ? Statement() : statement_of_type(subtype).value_or(Statement());
        if (is_amount) {
            statement.type = is_negative(event) != subtype.starts_with("decrease")
                                 ? StatementType::decrease_amount
                                 : StatementType::increase_amount;
        } else if (type != "protein-modification" || statement.type == StatementType::activation) {
            throw InputError(fmt::format("no statement holds the regulation of {}",
                                         excerpt(subtype.empty() ? type : subtype)));
        } else {
            if (statement.modification == ModificationType::any) {
                statement.modification = ModificationType::phosphorylation;  // of itself
            }
            statement.type = change_of_state(is_negative(event) ==
                                             (statement.type == StatementType::demodification));
        }
        statement.subject = controller_of(event);
        statement.objects = {agents_in(inner, "theme").front()};
        statement.evidence = {evidence_of(inner, event)};
        return mapped(sites_or_blank(is_amount ? "" : text_in_role(inner, "site")),
                      [&](const Site& site) {
                          statement.site = site;
                          return statement;
                      });
    }

    /// To activate a modified protein is to modify it.
    std::vector<Statement> activation(JsonValue event) const {
        Statement statement{
            is_negative(event) ? StatementType::inhibition : StatementType::activation,
            controller_of(event),
            {agents_in(event, "controlled").front()}};
        statement.evidence = {evidence_of(event, event)};
        const auto states = std::exchange(statement.objects.front().modifications, {});
        if (states.empty()) return {statement};
        return mapped(states, [&](const Modification& state) {
            statement.type = change_of_state(state.is_modified != is_negative(event));
            statement.modification = state.type;
            statement.site = state.site;
            return statement;
        });
    }

    const Ontology& ontology_;
    std::map<std::string, JsonValue> frames_;
    std::vector<JsonValue> events_;
    References paper_ids_;
    mutable std::map<std::string_view, std::string_view>
        location_names_;  ///< by GO id, on first use
};

}  // namespace

void parse_fries(JsonValue article, std::size_t line, const Ontology& ontology,
                 const StatementSink& sink) {
    std::optional<Article> read;
    try {
        read.emplace(article, ontology);
    } catch (const InputError& error) {
        return sink.reject(line, error.what());
    }
    for (const auto event : read->events()) {
        deliver(sink, line, [&, &frames = *read] { return frames.statements_of(event); });
    }
}

}  // namespace tutti
