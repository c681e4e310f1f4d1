#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "knowledge/digest.hpp"
#include "knowledge/gene_network.hpp"
#include "knowledge/ontology.hpp"
#include "tutti/yield.hpp"

// What curators would gain from checking read interactions that a database lacks.
namespace tutti::discovery {

struct ReadComplex {
    std::vector<std::string> genes;  ///< in order of name
    std::string statement;           ///< in words
    double belief = 0;
    std::size_t mentions = 0;
    std::size_t papers = 0;
    Citation citation{};  ///< the best
    bool is_known = false;
};

/// The bindings with a belief above `low`, up to `high`.
struct BeliefBin {
    double low = 0;
    double high = 0;
    std::size_t known = 0;
    std::size_t missing = 0;
    double belief_sum = 0;
    /// Over this bin and those above it, passing over any that expects nothing new.
    std::size_t curated_so_far = 0;
    double expected_so_far = 0;

    double expected_new() const { return belief_sum - static_cast<double>(known); }
};

struct CurationYield {
    std::vector<BeliefBin> bins{};       ///< from the top down
    std::vector<ReadComplex> missing{};  ///< the most believed first
    std::size_t known = 0;
    std::size_t known_pairs = 0;  ///< in the database
    std::size_t repeats = 0;      ///< statements that were there twice, and so not assembled
};

class YieldEstimator {
public:
    YieldEstimator(Ontology ontology, EvidenceFilter filter, EvidenceSources sources)
        : ontology_(std::move(ontology)), filter_(filter), sources_(sources) {}

    /// All of these come first.
    void add_known(const Statement& statement);
    /// Passes over all but complexes of genes.
    void add(const Statement& statement);

    CurationYield finish() &&;

private:
    std::string name_of(Agent agent) const;
    void sort_known();
    bool is_known(const std::vector<Agent>& agents) const;

    Ontology ontology_;
    EvidenceFilter filter_;
    EvidenceSources sources_;
    /// Of pairs of names. Sorted once the first statement is added.
    std::vector<Digest> known_;
    bool is_sorted_ = false;
    /// By id, since the database may use other symbols than the statements do.
    std::unordered_map<std::string, std::string> known_names_;
    struct KeyHash {
        std::size_t operator()(Digest key) const { return key.low; }
    };
    std::unordered_map<Digest, ReadComplex, KeyHash> bindings_;
    std::size_t repeats_ = 0;
};

}  // namespace tutti::discovery
