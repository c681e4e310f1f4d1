#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/indra_roles.hpp"
#include "knowledge/io/json_values.hpp"
#include "knowledge/paper_id.hpp"

namespace tutti {
namespace {

/// Matching the members of two statements takes cubic time at worst.
constexpr std::size_t most_items = 1000;

template <class Read>
auto list_of(JsonValue value, std::string_view what, Read read) {
    const auto array = array_of(value, what);
    if (array.size() > most_items) {
        throw InputError(fmt::format("'{}' has more than {} items", what, most_items));
    }
    std::vector<decltype(read(value))> items;
    items.reserve(array.size());
    for (const auto item : array) items.push_back(read(item));
    return items;
}

char residue_of(const std::string& name) {
    if (name.empty()) return 0;
    if (const auto residue = residue_named(name)) return *residue;
    throw InputError("unknown residue " + excerpt(name));
}

References references_of(JsonValue value) {
    const auto object = object_of(value, "db_refs");
    References references;
    references.reserve(object.size());
    for (const auto [space, id] : object) {
        if (auto text = text_of(id); !text.empty()) {
            references.push_back({std::string(space), std::move(text)});
        }
    }
    return references;
}

Site site_of(JsonValue object) {
    return {residue_of(text_at(object, "residue")), text_at(object, "position")};
}

Modification modification_of(JsonValue value) {
    const auto name = text_at(value, "mod_type");
    const auto type = modification_named(name);
    if (!type) throw InputError("unknown modification " + excerpt(name));
    return {*type, site_of(value), flag_at(value, "is_modified").value_or(true)};
}

Mutation mutation_of(JsonValue value) {
    return {text_at(value, "position"), residue_of(text_at(value, "residue_from")),
            residue_of(text_at(value, "residue_to"))};
}

Activity activity_of(JsonValue object, std::string_view type_key, std::string_view flag_key) {
    auto type = text_at(object, type_key);
    return {type.empty() ? "activity" : std::move(type),
            flag_key.empty() || flag_at(object, flag_key).value_or(true)};
}

Agent agent_of(JsonValue object);

Partner partner_of(JsonValue value) {
    const auto agent = member_of(value, "agent");
    if (!agent) throw InputError("a bound condition has no agent");
    return {agent_of(*agent), flag_at(value, "is_bound").value_or(true)};
}

Agent agent_of(JsonValue object) {
    Agent agent;
    for (const auto [key, value] : object_of(object, "agent")) {
        if (value.is_null()) continue;
        if (key == "name") agent.name = text_of(value);
        if (key == "db_refs") agent.references = references_of(value);
        if (key == "mods") agent.modifications = list_of(value, key, modification_of);
        if (key == "mutations") agent.mutations = list_of(value, key, mutation_of);
        if (key == "bound_conditions") agent.partners = list_of(value, key, partner_of);
        if (key == "activity") agent.activity = activity_of(value, "activity_type", "is_active");
        if (key == "location") agent.location = text_of(value);
    }
    if (agent.name.empty()) throw InputError("an agent has no name");
    return agent;
}

void read_annotations(JsonValue object, Evidence& evidence) {
    for (const auto [key, value] : object_of(object, "annotations")) {
        if (key == "found_by" && value.is_string()) {
            evidence.rule = text_of(value);
        } else if (!value.is_null()) {
            evidence.annotations.push_back({std::string(key), simdjson::minify(value)});
        }
    }
}

void read_epistemics(JsonValue object, Evidence& evidence) {
    for (const auto [key, value] : object_of(object, "epistemics")) {
        if (key == "direct") {
            evidence.direct = flag_of(value);
        } else if (key == "hypothesis") {
            evidence.hypothesis = flag_of(value).value_or(false);
        } else if (key == "negated") {
            evidence.negated = flag_of(value).value_or(false);
        } else if (key == "section_type") {
            evidence.section = text_of(value);
        } else if (!value.is_null()) {
            evidence.epistemics.push_back({std::string(key), simdjson::minify(value)});
        }
    }
}

std::vector<ContextTerm> context_of(JsonValue object) {
    std::vector<ContextTerm> context;
    for (const auto [kind, value] : object_of(object, "context")) {
        if (!value.is_object()) continue;
        const auto references = member_of(value, "db_refs");
        context.push_back({std::string(kind), text_at(value, "name"),
                           references ? references_of(*references) : References()});
    }
    return context;
}

Evidence evidence_of(JsonValue object) {
    Evidence evidence;
    for (const auto [key, value] : object_of(object, "evidence")) {
        if (value.is_null()) continue;
        if (key == "source_api") evidence.source = trim(text_of(value));
        if (key == "source_id") evidence.source_id = text_of(value);
        if (key == "pmid") evidence.pmid = text_of(value);
        if (key == "text") evidence.text = text_of(value);
        if (key == "text_refs") evidence.paper = references_of(value);
        if (key == "annotations") read_annotations(value, evidence);
        if (key == "epistemics") read_epistemics(value, evidence);
        if (key == "context") evidence.context = context_of(value);
    }
    standardize_paper(evidence);
    return evidence;
}

Statement empty_statement(const std::string& type) {
    if (auto statement = statement_of_type(type)) return std::move(*statement);
    if (type.empty()) throw InputError("no 'type'");
    if (is_one_of(type, {"Influence", "Association", "Event", "Migration"})) {
        throw InputError(type + " is no biological type");
    }
    throw InputError("unknown type " + excerpt(type));
}

void read_agents(JsonValue object, const Roles& roles, Statement& statement) {
    const auto lacks = [&](std::string_view role) {
        return InputError(fmt::format("{} without '{}'", type_name(statement), role));
    };
    if (const auto subject =
            roles.subject.empty() ? std::nullopt : member_of(object, roles.subject)) {
        statement.subject = agent_of(*subject);
    }
    if (roles.needs_subject && !statement.subject) throw lacks(roles.subject);
    if (const auto objects = member_of(object, roles.object)) {
        if (has_list_of_objects(statement.type)) {
            statement.objects = list_of(*objects, roles.object, agent_of);
        } else {
            statement.objects.push_back(agent_of(*objects));
        }
    }
    if (statement.type == StatementType::conversion) {
        if (const auto to = member_of(object, "obj_to")) {
            statement.products = list_of(*to, "obj_to", agent_of);
        }
    }
    if (statement.objects.empty() && statement.products.empty()) throw lacks(roles.object);
}

std::optional<double> belief_of(JsonValue object) {
    double belief = 0;
    if (object["belief"].get(belief) != simdjson::SUCCESS || belief < 0 || belief > 1) return {};
    // INDRA writes 1 for a statement that has not been scored.
    if (belief == 1 && !member_of(object, "belief_model")) return {};
    return belief;
}

Statement statement_of(JsonValue object) {
    auto statement = empty_statement(text_at(object, "type"));
    const auto roles = roles_of(statement.type);
    read_agents(object, roles, statement);
    if (roles.has_site) statement.site = site_of(object);
    if (!roles.activity.empty()) {
        statement.activity = activity_of(object, roles.activity, roles.is_active);
    }
    if (statement.type == StatementType::active_form) statement.objects.front().activity.reset();
    if (statement.type == StatementType::translocation) {
        statement.from_location = text_at(object, "from_location");
        statement.to_location = text_at(object, "to_location");
    }
    if (const auto list = member_of(object, "evidence")) {
        const auto mentions = array_of(*list, "evidence");
        statement.evidence.reserve(mentions.size());
        for (const auto mention : mentions) statement.evidence.push_back(evidence_of(mention));
    }
    statement.id = text_at(object, "id");
    statement.belief = belief_of(object);
    return statement;
}

/// A statement, a list of them, an answer of INDRA's services, or an article that Reach has read.
void parse_value(JsonValue value, std::size_t line, const Ontology& ontology,
                 const StatementSink& sink) {
    const bool is_wrapper = value.is_object() && !member_of(value, "type");
    if (is_wrapper && member_of(value, "events") && member_of(value, "entities")) {
        return parse_fries(value, line, ontology, sink);
    }
    const auto inner = is_wrapper ? member_of(value, "statements") : std::nullopt;
    if (const auto list = inner.value_or(value); list.is_array()) {
        for (const auto item : array_of(list, "")) parse_value(item, line, ontology, sink);
    } else if (inner && list.is_object()) {
        for (const auto item : object_of(list, "")) parse_value(item.value, line, ontology, sink);
    } else {
        deliver(sink, line, [&] {
            std::vector<Statement> one;
            one.push_back(statement_of(value));
            return one;
        });
    }
}

std::optional<JsonSpan> next_line(std::string_view text, std::size_t from) {
    const auto begin = text.find_first_not_of(" \t\r\n,", from);
    if (begin == std::string_view::npos) return std::nullopt;
    const auto line = text.substr(begin, text.find('\n', begin) - begin);
    // Lines that were cut from a list keep their commas.
    return JsonSpan{begin, begin + line.find_last_not_of(" \t\r,") + 1, true};
}

}  // namespace

Statement parse_statement(std::string_view json) {
    return statement_of(parse_json(json));
}

Agent parse_agent(std::string_view json) {
    return agent_of(parse_json(json));
}

Evidence parse_evidence(std::string_view json) {
    return evidence_of(parse_json(json));
}

std::vector<JsonMember> agents_by_text(std::string_view json) {
    std::vector<JsonMember> agents;
    for (const auto [text, value] : object_of(parse_json(json), "agents")) {
        const auto agent = member_of(value, "agent").value_or(value);
        parse_at({std::string(text)}, [&] { return agent_of(agent); });
        agents.push_back({std::string(text), simdjson::minify(agent)});
    }
    return agents;
}

void parse_json_records(const StatementBlock& block, const Ontology& ontology,
                        const StatementSink& sink) {
    const std::string_view text = block.text;
    const bool by_line = block.format == StatementFormat::json_lines;
    auto line = block.first_line;
    std::size_t counted_to = 0;
    for (std::size_t from = 0;
         const auto span = (by_line ? next_line : next_json_record)(text, from);) {
        from = span->end;
        line += std::ranges::count(text.substr(counted_to, span->begin - counted_to), '\n');
        counted_to = by_line ? span->end : span->begin;
        JsonValue value;
        try {
            value = parse_json(text.substr(span->begin, span->end - span->begin),
                               text.size() - span->end >= simdjson::SIMDJSON_PADDING);
        } catch (const InputError& error) {
            sink.reject(line, span->is_whole ? error.what() : "the file ends within this record");
            continue;
        }
        parse_value(value, line, ontology, sink);
    }
}

}  // namespace tutti
