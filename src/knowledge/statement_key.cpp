#include "knowledge/statement_key.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "knowledge/ontology.hpp"

namespace tutti {
namespace {

/// With its length, so that no text can pass for two.
void add_text(std::string& key, std::string_view text) {
    key.append(std::to_string(text.size())).append(":").append(text);
}

void add_flag(std::string& key, bool flag) {
    key += flag ? '+' : '-';
}

template <class Item, class KeyOf>
void add_multiset(std::string& key, const std::vector<Item>& items, KeyOf key_of) {
    auto keys = mapped(items, key_of);
    std::ranges::sort(keys);
    for (const auto& item : keys) add_text(key, item);
    key += ';';
}

}  // namespace

std::string entity_term(const Agent& agent) {
    const auto* entity = entity_of(agent);
    return entity != nullptr ? term_of(entity->space, entity->id) : term_of("", agent.name);
}

std::string agent_key(const Agent& agent) {
    std::string key;
    add_text(key, entity_term(agent));
    add_multiset(key, agent.modifications, [](const Modification& one) {
        return std::string{static_cast<char>(one.type), one.site.residue,
                           one.is_modified ? '+' : '-'} +
               one.site.position;
    });
    add_multiset(key, agent.mutations, [](const Mutation& one) {
        return std::string{one.from, one.to} + one.position;
    });
    add_multiset(key, agent.partners, [](const Partner& partner) {
        return agent_key(partner.agent) + (partner.is_bound ? '+' : '-');
    });
    if (agent.activity) {
        add_flag(key, agent.activity->is_active);
        add_text(key, agent.activity->type);
    }
    add_text(key, agent.location);
    return key;
}

Digest statement_key(const Statement& statement) {
    std::string key(type_name(statement));
    add_text(key, statement.subject ? agent_key(*statement.subject) : "");
    add_multiset(key, statement.objects, agent_key);
    add_multiset(key, statement.products, agent_key);
    key += statement.site.residue;
    add_text(key, statement.site.position);
    add_flag(key, statement.activity.is_active);
    add_text(key, statement.activity.type);
    add_text(key, statement.from_location);
    add_text(key, statement.to_location);
    return digest_of(key);
}

std::string uuid_of(Digest key) {
    // Version 8 is for ids that an application derives in its own way.
    return fmt::format("{:08x}-{:04x}-8{:03x}-a{:03x}-{:012x}", key.high >> 32U,
                       key.high >> 16U & 0xFFFFU, key.high & 0xFFFU, key.low >> 52U,
                       key.low & 0xFFFF'FFFF'FFFFU);
}

bool is_assembled(const Statement& statement) {
    const auto& id = statement.id;
    return id.size() == 36 && id[14] == '8' && id == uuid_of(statement_key(statement));
}

}  // namespace tutti
