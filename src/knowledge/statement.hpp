#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// INDRA's model of a mechanism. Empty text, and a residue of 0, mean "not given".
namespace tutti {

/// An id within a namespace, such as HGNC and 6871.
struct Reference {
    std::string space;
    std::string id;

    auto operator<=>(const Reference&) const = default;
    void fields(auto&& visit) { visit(space, id); }
};

/// At most one for each namespace, in the order given.
using References = std::vector<Reference>;

/// Empty if there is none.
std::string_view id_in(const References& references, std::string_view space);
void set_id(References& references, std::string_view space, std::string_view id);

enum class ModificationType : std::uint8_t {
    phosphorylation,
    hydroxylation,
    sumoylation,
    acetylation,
    glycosylation,
    ribosylation,
    ubiquitination,
    farnesylation,
    geranylgeranylation,
    palmitoylation,
    myristoylation,
    methylation,
    any,
};

struct Site {
    char residue = 0;  ///< one capital letter
    std::string position{};

    auto operator<=>(const Site&) const = default;
    void fields(auto&& visit) { visit(residue, position); }
};

struct Modification {
    ModificationType type = ModificationType::any;
    Site site{};
    bool is_modified = true;

    auto operator<=>(const Modification&) const = default;
    void fields(auto&& visit) { visit(type, site, is_modified); }
};

struct Mutation {
    std::string position{};
    char from = 0;
    char to = 0;

    auto operator<=>(const Mutation&) const = default;
    void fields(auto&& visit) { visit(position, from, to); }
};

struct Activity {
    /// activity, catalytic, kinase, phosphatase, gef, gap, transcription or gtpbound
    std::string type = "activity";
    bool is_active = true;

    auto operator<=>(const Activity&) const = default;
    void fields(auto&& visit) { visit(type, is_active); }
};

struct Agent;

/// A template, so that it is not laid out before the agent that it holds.
template <class Bound>
struct Binding {
    Bound agent;
    bool is_bound = true;

    void fields(auto&& visit) { visit(agent, is_bound); }
};

using Partner = Binding<Agent>;

/// A molecule or process in a certain state.
struct Agent {
    std::string name;
    References references{};  ///< TEXT and TEXT_NORM hold the words of the sentence
    std::vector<Modification> modifications{};
    std::vector<Mutation> mutations{};
    std::vector<Partner> partners{};
    std::optional<Activity> activity{};
    std::string location{};  ///< the name of a GO cellular component

    void fields(auto&& visit) {
        visit(name, references, modifications, mutations, partners, activity, location);
    }
};

/// A member of a JSON object that is carried along unread.
struct JsonMember {
    std::string key;
    std::string json;  ///< the value, as compact JSON

    auto operator<=>(const JsonMember&) const = default;
    void fields(auto&& visit) { visit(key, json); }
};

struct ContextTerm {
    std::string kind;  ///< species, cell_type, cell_line, organ, location or disease
    std::string name{};
    References references{};

    void fields(auto&& visit) { visit(kind, name, references); }
};

/// One mention of a statement, in a sentence or a database.
struct Evidence {
    std::string source;       ///< the reader or database, in lower case
    std::string source_id{};  ///< the database's own name for the record
    std::string pmid{};
    std::string text{};
    References paper{};  ///< PMID, PMCID, DOI, or FILE for a paper that has none of them
    std::string rule{};  ///< the reader's rule that found it
    std::string section{};
    bool hypothesis = false;
    bool negated = false;
    std::optional<bool> direct{};
    std::vector<ContextTerm> context{};
    std::vector<JsonMember> annotations{};  ///< besides the rule
    std::vector<JsonMember> epistemics{};   ///< besides the section and the three flags

    void fields(auto&& visit) {
        visit(source, source_id, pmid, text, paper, rule, section, hypothesis, negated, direct,
              context, annotations, epistemics);
    }
};

/// Each comment names the roles of `subject` and `objects`; `?` marks one that may be absent.
enum class StatementType : std::uint8_t {
    modification,          ///< enzyme?, substrate; of type `any`, a change of state without a sign
    demodification,        ///< enzyme?, substrate
    autophosphorylation,   ///< no subject; the enzyme
    transphosphorylation,  ///< no subject; the enzyme
    activation,            ///< subject, object
    gtp_activation,        ///< subject, object
    inhibition,            ///< subject, object
    increase_amount,       ///< subject?, object
    decrease_amount,       ///< subject?, object
    regulate_amount,       ///< subject?, object; the sign is not known
    complex,               ///< no subject; the members
    gef,                   ///< exchange factor, GTPase
    gap,                   ///< activating protein, GTPase
    translocation,         ///< no subject; what moves
    active_form,           ///< no subject; the agent in its state
    has_activity,          ///< no subject; the agent
    conversion,            ///< subject?, the reactants
};

/// A mechanism and its mentions. Members that a type does not use keep their defaults.
struct Statement {
    StatementType type = StatementType::activation;
    std::optional<Agent> subject{};
    std::vector<Agent> objects{};   ///< exactly one, except in a complex or a conversion
    std::vector<Agent> products{};  ///< of a conversion
    ModificationType modification = ModificationType::any;  ///< what is added or removed
    Site site{};                                            ///< on the object
    /// The object's activity that is regulated; or that an active form has or lacks.
    Activity activity{};
    std::string from_location{};
    std::string to_location{};
    std::vector<Evidence> evidence{};
    std::string id{};
    std::optional<double> belief{};  ///< absent until it is scored

    void fields(auto&& visit) {
        visit(type, subject, objects, products, modification, site, activity, from_location,
              to_location, evidence, id, belief);
    }
};

/// Calls `visit` for the agent in each role, not for bound partners.
void for_each_agent(auto& statement, auto&& visit) {
    if (statement.subject) visit(*statement.subject);
    for (auto& agent : statement.objects) visit(agent);
    for (auto& agent : statement.products) visit(agent);
}

/// "phosphorylation"; "modification" for `any`.
std::string_view name_of(ModificationType type);
std::optional<ModificationType> modification_named(std::string_view name);

/// INDRA's name, such as "Dephosphorylation".
std::string_view type_name(const Statement& statement);
/// A statement without agents, of the type with that name in any letter case.
std::optional<Statement> statement_of_type(std::string_view name);

/// The letter for "S", "ser" or "Serine".
std::optional<char> residue_named(std::string_view name);
/// The sites in "S473", "Ser-473; Thr308", "serine 218/222", "473S", "tyrosine" or "473".
std::vector<Site> sites_in(std::string_view text);
/// The same, or one blank site if there is none: one for each statement that is to be made.
std::vector<Site> sites_or_blank(std::string_view text);

/// A complex as one agent: its first member, bound to the others.
Agent bound_together(std::vector<Agent> members);

/// The id that says what an agent is: the first of FPLX, UPPRO, HGNC, UP, CHEBI, GO, MESH, MIRBASE,
/// DOID, HP and EFO. Null if it has none of them, and so is known by its name.
const Reference* entity_of(const Agent& agent);
/// The place of a namespace in that order; all others come equal last.
int rank_of_namespace(std::string_view space);

/// The PMID, else the PMCID, DOI or file. Empty if there is none.
std::string_view paper_of(const Evidence& evidence);
/// Whether a source is a curated database, as opposed to a reader of text.
bool is_database(std::string_view source);

/// For people: "MAP2K1 (active) phosphorylates MAPK1 on T185".
std::string describe(const Statement& statement);

}  // namespace tutti
