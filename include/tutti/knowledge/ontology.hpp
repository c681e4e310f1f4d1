#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace tutti {

/// A gene by its HGNC symbol, or a family or complex by its FamPlex name.
using Symbol = std::string;

/// Which names mean which genes and families, and what belongs to what.
class Ontology {
public:
    /// A name means only the symbols for which it has the best standing.
    enum class Standing : std::uint8_t { official, curated, alias };

    void add_name(const std::string& name, const Symbol& symbol, Standing standing);
    void add_id(const std::string& id, const Symbol& symbol);
    void add_member(const Symbol& member, const Symbol& family);

    bool empty() const { return meanings_.empty(); }

    /// By name or, failing that, by id. Several if the name is ambiguous.
    std::vector<Symbol> symbols_for(const std::string& name, const std::string& id = {}) const;

    /// The families and complexes that hold it, the nearest first.
    std::vector<Symbol> families_of(const Symbol& symbol) const;

private:
    struct Meaning {
        Standing standing;
        std::vector<Symbol> symbols;
    };

    std::unordered_map<std::string, Meaning> meanings_;
    std::unordered_map<std::string, Symbol> ids_;
    std::map<Symbol, std::vector<Symbol>> parents_;
};

/// A name's key with Greek letters cut to their initials, as gene symbols write them: "TGF-β1" and
/// "TGFb1" both give "TGFB1".
std::string short_key(const std::string& name);

}  // namespace tutti
