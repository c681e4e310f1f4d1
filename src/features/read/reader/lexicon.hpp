#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/statement.hpp"

namespace tutti::reading {

/// Of two meanings of equal standing, the one of the earlier type is taken.
enum class EntityType : std::uint8_t {
    process,
    location,
    protein,
    family,
    chemical,
    site,
    disease,
    species,
    cell_type,
    cell_line,
    organ,
    tissue,
    none,  ///< a name known to be no entity
};

/// "protein", "cell_line".
std::string_view name_of(EntityType type);
std::optional<EntityType> entity_type_named(std::string_view name);

constexpr bool is_gene_product(EntityType type) {
    return type == EntityType::protein || type == EntityType::family;
}

constexpr bool is_molecule(EntityType type) {
    return is_gene_product(type) || type == EntityType::chemical;
}

constexpr bool is_participant(EntityType type) {
    return is_molecule(type) || type == EntityType::process || type == EntityType::disease;
}

/// Names and what they mean, found without regard to case, hyphens and spaces. It is a few flat
/// arrays, so that half a million names load quickly.
class Lexicon {
public:
    /// The best first.
    enum class Standing : std::uint8_t { defined, model, corrected, official, listed, alias, weak };

    struct Entry {
        std::string_view text;
        EntityType type = EntityType::none;
        Standing standing = Standing::listed;
        std::string_view name{};  ///< the standard one; empty if that is the text
        std::string_view ids{};   ///< "HGNC:6871|UP:P28482"
    };

    void add(const Entry& entry);

    /// Appends the entries under a key, which is the `hash_of` a `name_key`. They last until the
    /// next `add`.
    void find(std::uint64_t key, std::vector<Entry>& found) const;
    /// The entry of best standing for a text.
    std::optional<Entry> best_for(std::string_view text) const;

    std::size_t size() const { return size_; }

private:
    void place(std::uint64_t slot);

    std::string records_;
    std::vector<std::uint64_t> slots_;  ///< half of the key above the record's end; 0 if free
    std::vector<bool>
        filter_;  ///< turns most absent keys away, and is small enough to stay in cache
    std::size_t size_ = 0;
};

References references_in(std::string_view ids);

}  // namespace tutti::reading
