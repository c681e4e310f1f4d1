#pragma once

#include <cstdint>
#include <string>

#include "knowledge/digest.hpp"
#include "knowledge/statement.hpp"

namespace tutti {

/// An agent's entity as a term, or its name after a colon.
std::string entity_term(const Agent& agent);

/// Equal for agents of one entity in the same states, in whatever order those are listed.
std::string agent_key(const Agent& agent);

/// Equal exactly for duplicates: statements that say the same of the same entities.
Digest statement_key(const Statement& statement);
/// The key in the form of a UUID.
std::string uuid_of(Digest key);
/// Whether its id is that of its key, as in the output of an assembly.
bool is_assembled(const Statement& statement);

/// INDRA's hashes, by which curations are published. They are too short to group by.
std::int64_t matches_hash(const Statement& statement);
std::int64_t source_hash(const Evidence& evidence);

}  // namespace tutti
