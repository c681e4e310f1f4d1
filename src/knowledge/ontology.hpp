#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/enum_names.hpp"
#include "knowledge/statement.hpp"
#include "knowledge/text_index.hpp"

namespace tutti {

/// A gene by its HGNC symbol, or a family or complex by its FamPlex name.
using Symbol = std::string;

/// "HGNC:6871". A namespace holds no colon, so an id may.
std::string term_of(std::string_view space, std::string_view id);
Reference reference_of(std::string_view term);

/// What is known of genes, families and places before any paper is read. Each part is loaded when
/// it is first used, from any thread, and copies share their parts.
class Ontology {
public:
    enum class Part : std::uint8_t {
        names,             ///< term: its standard name
        parents,           ///< term: the terms that it is a kind or a part of
        cross_references,  ///< term: the same thing in other namespaces
        successors,        ///< retired term: its id now
        symbols,           ///< gene symbol: HGNC id
        former_symbols,    ///< former gene symbol: HGNC ids
        synonyms,          ///< `short_key` of a name: a `Standing` as a digit, then a symbol
        aliases,           ///< gene symbol: its other and former symbols, as HGNC writes them
        full_names,        ///< gene symbol: its name in words
        locations,         ///< name of a cellular component: GO id
        groundings,        ///< text: the terms that it stands for, joined by tabs
        misgroundings,     ///< text: terms that it is wrongly taken for
        ignored_texts,     ///< text that names nothing: any value
        whole_agents,      ///< text: an agent with its states, as INDRA JSON
        sequences,         ///< UniProt id: residues
        organisms,         ///< UniProt id: NCBI taxon
        site_corrections,  ///< "Q9Y243 S475": "S472", or "-" if it is known to be wrong
        lexicons,          ///< file name: the text of each such file, for the reader
    };
    static constexpr auto part_names =
        enum_names<Part>({{Part::names, "names"},
                          {Part::parents, "parents"},
                          {Part::cross_references, "cross_references"},
                          {Part::successors, "successors"},
                          {Part::symbols, "symbols"},
                          {Part::former_symbols, "former_symbols"},
                          {Part::synonyms, "synonyms"},
                          {Part::aliases, "aliases"},
                          {Part::full_names, "full_names"},
                          {Part::locations, "locations"},
                          {Part::groundings, "groundings"},
                          {Part::misgroundings, "misgroundings"},
                          {Part::ignored_texts, "ignored_texts"},
                          {Part::whole_agents, "whole_agents"},
                          {Part::sequences, "sequences"},
                          {Part::organisms, "organisms"},
                          {Part::site_corrections, "site_corrections"},
                          {Part::lexicons, "lexicons"}});

    /// A name means only the symbols for which it has the best standing.
    enum class Standing : std::uint8_t { official, curated, alias };

    /// Knows nothing.
    Ontology();
    /// `load` may use other parts of the ontology.
    explicit Ontology(std::function<TextIndex(const Ontology&, Part)> load);

    const TextIndex& operator[](Part part) const;

    /// Whether it knows no gene and no family.
    bool empty() const { return (*this)[Part::names].empty(); }

    /// All that a term is under, the nearest first.
    std::vector<std::string> ancestors(std::string_view term) const;

    /// Adds the ids that cross-references lead to. One from a namespace of higher rank overrules.
    void standardize(References& references) const;
    /// Gives an agent the standard name of its entity, if there is one.
    void rename(Agent& agent) const;
    /// The gene with this present or former symbol, else the family of this name, else just a name.
    Agent agent_named(std::string_view name) const;

    /// By name in any spelling or, failing that, by id. Several if the name is ambiguous.
    std::vector<Symbol> symbols_for(const std::string& name, const std::string& id = {}) const;
    /// The term of a gene or a family; empty if there is none.
    std::string term_of_symbol(std::string_view symbol) const;
    /// The families and complexes that hold it directly.
    std::vector<Symbol> parents_of(const Symbol& symbol) const;
    /// All that hold it, the nearest first.
    std::vector<Symbol> families_of(const Symbol& symbol) const;

private:
    struct Parts;

    std::vector<std::string> reachable(Part links, std::string_view term) const;
    Symbol symbol_with_id(const std::string& id) const;

    std::shared_ptr<Parts> parts_;
};

/// A name's key with Greek letters cut to their initials, as gene symbols write them: "TGF-β1" and
/// "TGFb1" both give "TGFB1".
std::string short_key(const std::string& name);

}  // namespace tutti
