#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/core/collections.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/indra_roles.hpp"
#include "knowledge/statement_key.hpp"

namespace tutti {
namespace {

bool needs_escape(char byte) {
    return static_cast<unsigned char>(byte) < ' ' || byte == '"' || byte == '\\';
}

/// Whether any of eight bytes does. Subtracting sets the top bit of a byte that was too small.
bool any_needs_escape(const char* bytes) {
    constexpr std::uint64_t each = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    const auto borrows =
        (word - each * ' ') | ((word ^ each * '"') - each) | ((word ^ each * '\\') - each);
    return (borrows & ~word & each * 0x80) != 0;
}

char* write_escape(char* out, char byte) {
    constexpr std::string_view with_letter = "\"\\\b\f\n\r\t";
    constexpr std::string_view letters = "\"\\bfnrt";
    const auto place = with_letter.find(byte);
    return place == std::string_view::npos ? fmt::format_to(out, "\\u{:04X}", int{byte})
                                           : fmt::format_to(out, "\\{}", letters[place]);
}

/// Needs room for six times the text.
char* write_escaped(char* out, std::string_view text) {
    for (; text.size() >= 8 && !any_needs_escape(text.data()); text.remove_prefix(8)) {
        out = std::copy_n(text.data(), 8, out);
    }
    for (const char byte : text) {
        if (needs_escape(byte)) {
            out = write_escape(out, byte);
        } else {
            *out++ = byte;
        }
    }
    return out;
}

/// Writes one value. What is not given is left out, as INDRA leaves it out.
class JsonWriter {
public:
    /// The text of what `write` writes. Calls must not nest, since they share one buffer.
    static std::string text_of(const auto& write) {
        thread_local JsonWriter json;
        json.buffer_.clear();
        write(json);
        return {json.buffer_.data(), json.buffer_.size() - 1};
    }

    JsonWriter& key(std::string_view name) {
        quoted(name, ':');
        return *this;
    }
    void text(std::string_view value) { quoted(value, ','); }
    void null() { raw("null"); }
    void flag(bool value) { raw(value ? "true" : "false"); }
    void integer(std::int64_t value) { raw(fmt::format_int(value).c_str()); }
    void raw(std::string_view json) {
        buffer_.append(json);
        buffer_.push_back(',');
    }

    void text_or_null(std::string_view value) { value.empty() ? null() : text(value); }
    void given(std::string_view name, std::string_view value) {
        if (!value.empty()) key(name).text(value);
    }

    void object(const auto& write_members) {
        buffer_.push_back('{');
        write_members();
        close('}');
    }

    void array(const auto& items, const auto& write_item) {
        buffer_.push_back('[');
        for (const auto& item : items) write_item(item);
        close(']');
    }

    void objects(std::string_view name, const auto& items, const auto& write_members) {
        if (items.empty()) return;
        key(name).array(items, [&](const auto& item) { object([&] { write_members(item); }); });
    }

private:
    void quoted(std::string_view value, char separator) {
        const auto start = buffer_.size();
        buffer_.resize(start + 6 * value.size() + 3);
        buffer_[start] = '"';
        char* end = write_escaped(&buffer_[start + 1], value);
        *end++ = '"';
        *end++ = separator;
        buffer_.resize(end - buffer_.data());
    }

    void close(char bracket) {
        if (const auto last = buffer_.size() - 1; buffer_[last] == ',') buffer_.resize(last);
        buffer_.push_back(bracket);
        buffer_.push_back(',');
    }

    /// Every value is followed by a comma, which is taken back where no other value follows.
    fmt::memory_buffer buffer_;
};

std::string_view letter(const char& residue) {
    return {&residue, residue == 0 ? 0U : 1U};
}

void write(JsonWriter& json, const References& references) {
    json.object([&] {
        for (const auto& [space, id] : references) json.key(space).text(id);
    });
}

void write(JsonWriter& json, const Site& site) {
    json.given("residue", letter(site.residue));
    json.given("position", site.position);
}

void write(JsonWriter& json, const std::vector<JsonMember>& members) {
    for (const auto& member : members) json.key(member.key).raw(member.json);
}

void write(JsonWriter& json, const Agent& agent) {
    json.object([&] {
        json.key("name").text(agent.name);
        json.objects("mods", agent.modifications, [&](const Modification& one) {
            json.key("mod_type").text(name_of(one.type));
            write(json, one.site);
            json.key("is_modified").flag(one.is_modified);
        });
        json.objects("mutations", agent.mutations, [&](const Mutation& one) {
            json.key("position").text_or_null(one.position);
            json.key("residue_from").text_or_null(letter(one.from));
            json.key("residue_to").text_or_null(letter(one.to));
        });
        json.objects("bound_conditions", agent.partners, [&](const Partner& partner) {
            write(json.key("agent"), partner.agent);
            json.key("is_bound").flag(partner.is_bound);
        });
        if (const auto& activity = agent.activity) {
            json.key("activity").object([&, state = *activity] {
                json.key("activity_type").text(state.type);
                json.key("is_active").flag(state.is_active);
            });
        }
        json.given("location", agent.location);
        write(json.key("db_refs"), agent.references);
    });
}

void write_epistemics(JsonWriter& json, const Evidence& evidence) {
    if (!evidence.direct && !evidence.hypothesis && !evidence.negated && evidence.section.empty() &&
        evidence.epistemics.empty()) {
        return;
    }
    json.key("epistemics").object([&] {
        if (evidence.direct.has_value()) json.key("direct").flag(evidence.direct == true);
        if (evidence.hypothesis) json.key("hypothesis").flag(true);
        if (evidence.negated) json.key("negated").flag(true);
        json.given("section_type", evidence.section);
        write(json, evidence.epistemics);
    });
}

void write_context(JsonWriter& json, const std::vector<ContextTerm>& context) {
    if (context.empty()) return;
    json.key("context").object([&] {
        json.key("type").text("bio");
        for (const auto& term : context) {
            json.key(term.kind).object([&] {
                json.key("name").text_or_null(term.name);
                write(json.key("db_refs"), term.references);
            });
        }
    });
}

/// The lists of a complex or a conversion come in an order that duplicates share.
std::vector<const Agent*> agents_in_order(const Statement& statement) {
    std::vector<const Agent*> agents;
    if (!roles_of(statement.type).subject.empty()) {
        agents.push_back(statement.subject ? &*statement.subject : nullptr);
    }
    for (const auto* list : {&statement.objects, &statement.products}) {
        for (const auto& agent : *list) agents.push_back(&agent);
        if (list->size() < 2) continue;
        std::stable_sort(
            agents.end() - std::ssize(*list), agents.end(),
            [](const Agent* a, const Agent* b) { return entity_term(*a) < entity_term(*b); });
    }
    return agents;
}

/// Gives the member of that key, adding it with the value `fallback` if there is none.
std::string& member_of(std::vector<JsonMember>& members, std::string_view key,
                       const std::string& fallback) {
    const auto found = std::ranges::find(members, key, &JsonMember::key);
    if (found != members.end()) return found->json;
    return members.emplace_back(JsonMember{std::string(key), fallback}).json;
}

void add_unless_present(std::string& object, std::string_view key, const std::string& json) {
    if (!object.starts_with('{') || object.find(key) != std::string::npos) return;
    object.pop_back();
    object.append(object.size() > 1 ? "," : "").append(key).append(json) += '}';
}

void append_list(std::string& out, std::string_view key, const auto& items,
                 std::string_view quote) {
    out.append(",\"").append(key).append("\":[");
    for (const auto& item : items) out.append(quote).append(item).append(quote) += ',';
    if (!items.empty()) out.pop_back();
    out += ']';
}

}  // namespace

std::string json_text(std::string_view text) {
    return JsonWriter::text_of([&](JsonWriter& json) { json.text(text); });
}

std::string mechanism_json(const Statement& statement) {
    const auto roles = roles_of(statement.type);
    return JsonWriter::text_of([&](JsonWriter& json) {
        const auto write_agent = [&](const Agent& agent) { write(json, agent); };
        json.object([&] {
            json.key("type").text(type_name(statement));
            if (statement.subject) write(json.key(roles.subject), statement.subject.value());
            if (has_list_of_objects(statement.type)) {
                json.key(roles.object).array(statement.objects, write_agent);
            } else {
                write(json.key(roles.object), statement.objects.at(0));
            }
            if (statement.type == StatementType::conversion) {
                json.key("obj_to").array(statement.products, write_agent);
            }
            write(json, statement.site);
            if (!roles.activity.empty()) json.key(roles.activity).text(statement.activity.type);
            if (!roles.is_active.empty()) {
                json.key(roles.is_active).flag(statement.activity.is_active);
            }
            json.given("from_location", statement.from_location);
            json.given("to_location", statement.to_location);
        });
    });
}

std::string evidence_json(const Evidence& evidence) {
    return JsonWriter::text_of([&](JsonWriter& json) {
        json.object([&] {
            json.given("source_api", evidence.source);
            json.given("source_id", evidence.source_id);
            json.given("pmid", evidence.pmid);
            json.given("text", evidence.text);
            if (!evidence.rule.empty() || !evidence.annotations.empty()) {
                json.key("annotations").object([&] {
                    json.given("found_by", evidence.rule);
                    write(json, evidence.annotations);
                });
            }
            write_epistemics(json, evidence);
            write_context(json, evidence.context);
            if (!evidence.paper.empty()) write(json.key("text_refs"), evidence.paper);
            json.key("source_hash").integer(source_hash(evidence));
        });
    });
}

void note_origins(Statement& statement) {
    if (statement.evidence.empty()) return;
    const auto agents = agents_in_order(statement);
    const auto texts = JsonWriter::text_of([&](JsonWriter& json) {
        json.array(agents, [&](const Agent* agent) {
            json.text_or_null(agent != nullptr ? id_in(agent->references, "TEXT") : "");
        });
    });
    const auto groundings = JsonWriter::text_of([&](JsonWriter& json) {
        json.array(agents, [&](const Agent* agent) {
            if (agent == nullptr) return json.null();
            auto sorted = agent->references;
            std::ranges::sort(sorted);
            write(json, sorted);
        });
    });
    for (auto& evidence : statement.evidence) {
        auto& noted = member_of(evidence.annotations, "agents", "{}");
        // In this order, a mention that came with its raw text stays apart from one that did not.
        add_unless_present(noted, R"("raw_grounding":)", groundings);
        add_unless_present(noted, R"("raw_text":)", texts);
        if (!statement.id.empty()) {
            member_of(evidence.annotations, "prior_uuids", '[' + json_text(statement.id) + ']');
        }
    }
}

void append_json_line(std::string& out, std::string_view mechanism,
                      std::span<const std::string_view> evidence, const AssemblyNotes& notes) {
    out += mechanism.substr(0, mechanism.size() - 1);
    fmt::format_to(std::back_inserter(out),
                   R"(,"belief":{},"belief_model":{},"id":"{}","matches_hash":"{}")", notes.belief,
                   json_text(notes.belief_model), notes.id, notes.hash);
    if (!notes.more_specific.empty()) append_list(out, "supports", notes.more_specific, "\"");
    if (!notes.less_specific.empty()) append_list(out, "supported_by", notes.less_specific, "\"");
    append_list(out, "evidence", evidence, "");
    out += "}\n";
}

std::string indra_json_line(const Statement& statement) {
    auto line = mechanism_json(statement);
    line.pop_back();
    if (statement.belief) line += fmt::format(R"(,"belief":{})", *statement.belief);
    if (!statement.id.empty()) line += R"(,"id":)" + json_text(statement.id);
    line += fmt::format(R"(,"matches_hash":"{}")", matches_hash(statement));
    append_list(line, "evidence", mapped(statement.evidence, evidence_json), "");
    return line += "}\n";
}

}  // namespace tutti
