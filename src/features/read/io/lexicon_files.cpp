#include "features/read/io/lexicon_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using reading::EntityType;
using reading::Lexicon;
using Part = Ontology::Part;
using Standing = Lexicon::Standing;

std::optional<EntityType> type_named(std::string_view name) {
    static const std::map<std::string_view, EntityType> types{
        {"GENEORGENEPRODUCT", EntityType::protein},
        {"GENE", EntityType::protein},
        {"RNA", EntityType::protein},
        {"PROTEIN", EntityType::protein},
        {"FAMILY", EntityType::family},
        {"PROTEINFAMILY", EntityType::family},
        {"PROTEINCOMPLEX", EntityType::family},
        {"COMPLEX", EntityType::family},
        {"SIMPLECHEMICAL", EntityType::chemical},
        {"CHEMICAL", EntityType::chemical},
        {"BIOPROCESS", EntityType::process},
        {"BIOLOGICALPROCESS", EntityType::process},
        {"PROCESS", EntityType::process},
        {"DISEASE", EntityType::disease},
        {"SITE", EntityType::site},
        {"CELLULARCOMPONENT", EntityType::location},
        {"SPECIES", EntityType::species},
        {"CELLLINE", EntityType::cell_line},
        {"CELLTYPE", EntityType::cell_type},
        {"ORGAN", EntityType::organ},
        {"TISSUETYPE", EntityType::tissue}};
    const auto found = types.find(name_key(name));
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

/// As statements name them; empty for ids that only Reach knows.
std::string space_named(std::string_view name) {
    static const std::map<std::string_view, std::string_view> spaces{
        {"UNIPROT", "UP"}, {"INTERPRO", "IP"},      {"PFAM", "PF"},
        {"PROONTO", "PR"}, {"CELLOSAURUS", "CVCL"}, {"UAZ", ""}};
    auto space = upper_case(name);
    const auto found = spaces.find(space);
    return found == spaces.end() ? space : std::string(found->second);
}

bool is_gene_symbol(std::string_view text, const Ontology& ontology) {
    return !ontology[Part::symbols].first(text).empty();
}

/// The rows of a lexicon have no quotes, and there are hundreds of thousands, so they are read in
/// place and not as a `Table`.
class LexiconTable {
public:
    LexiconTable(std::string_view name, std::string_view text)
        : name_(fmt::format("lexicons/{}", name)), lines_(lines_of(text)) {
        cut(lines_.empty() ? "" : lines_[0]);
        constexpr auto headers =
            std::to_array<std::string_view>({"TEXT", "TYPE", "ID", "NAMESPACE", "SPECIES"});
        const auto keys = mapped(cells_, name_key);
        for (std::size_t i = 0; i < headers.size(); ++i) {
            columns_[i] = std::ranges::find(keys, headers[i]) - keys.begin();
        }
        if (columns_[0] == keys.size() || columns_[1] == keys.size()) {
            throw InputError(place_of_line(name_, 1),
                             "needs the tab-separated headers text, id, namespace and type");
        }
        for (auto& column : columns_) {
            column = column == keys.size() ? std::string_view::npos : column;
        }
    }

    void add_to(Lexicon& lexicon, const Ontology& ontology,
                const std::set<std::string, std::less<>>& stop_list) {
        const bool overrides = name_.find("overrides") != std::string::npos;
        for (std::size_t line = 1; line < lines_.size(); ++line) {
            cut(lines_[line]);
            if (cell(0).empty() || stop_list.contains(cell(0))) continue;
            note_kind(line);
            const auto id = cell(2);
            ids_.clear();
            if (!space_.empty() && !id.empty()) {
                if (!id.starts_with(space_ + ':')) (ids_ = space_) += ':';
                ids_ += id;
            }
            Lexicon::Entry entry{cell(0), type_, overrides ? Standing::corrected : row_standing()};
            // Names are found in any case, so an override of "Fos" would capture the gene FOS.
            if (entry.standing <= Standing::official && is_gene_product(type_) &&
                is_gene_symbol(upper_case(entry.text), ontology)) {
                if (is_gene_symbol(entry.text, ontology)) continue;
                entry.standing = Standing::official;
            }
            if (space_ == "UP" && type_ == EntityType::protein) ids_ = gene_term(ids_, ontology);
            entry.ids = ids_;
            lexicon.add(entry);
        }
    }

    /// One gene has one id, however a lexicon gives it.
    static std::string gene_term(std::string_view term, const Ontology& ontology) {
        for (const auto other : ontology[Part::cross_references].all(term)) {
            if (other.starts_with("HGNC:")) return std::string(other);
        }
        return std::string(term);
    }

private:
    Standing row_standing() const {
        if (space_ == "PF" || space_ == "IP") return Standing::weak;
        const bool is_other_species =
            !cell(4).empty() && !is_one_of(cell(4), {"human", "Homo sapiens"});
        if (is_other_species || space_ == "UP" || space_ == "PR") return Standing::alias;
        return space_ == "FPLX" ? Standing::official : Standing::listed;
    }

    void cut(std::string_view line) {
        cells_.clear();
        for (std::size_t begin = 0; begin <= line.size();) {
            const auto end = std::min(line.find('\t', begin), line.size());
            cells_.push_back(line.substr(begin, end - begin));
            begin = end + 1;
        }
    }

    std::string_view cell(std::size_t which) const {
        return columns_[which] < cells_.size() ? trim(cells_[columns_[which]]) : "";
    }

    /// Neighbouring rows are mostly of one kind.
    void note_kind(std::size_t line) {
        if (line > 1 && kind_ == std::pair(cell(1), cell(3))) return;
        kind_ = {cell(1), cell(3)};
        const auto type = type_named(cell(1));
        if (!type) {
            throw InputError(
                place_of_line(name_, line + 1),
                excerpt(cell(1)) +
                    " is no type of entity, such as Gene_or_gene_product or Simple_chemical");
        }
        type_ = *type;
        space_ = space_named(cell(3));
    }

    std::string name_;
    std::vector<std::string_view> lines_;
    std::vector<std::string_view> cells_;
    std::array<std::size_t, 5> columns_{};
    std::pair<std::string_view, std::string_view> kind_;
    EntityType type_ = EntityType::none;
    std::string space_;
    std::string ids_;
};

std::optional<EntityType> type_in(std::string_view term) {
    const auto space = term.substr(0, term.find(':'));
    if (is_one_of(space, {"HGNC", "UP"})) return EntityType::protein;
    if (space == "FPLX") return EntityType::family;
    if (is_one_of(space, {"CHEBI", "PUBCHEM"})) return EntityType::chemical;
    return std::nullopt;
}

/// Whether a row that takes the text for a gene or a family yields to the gene of that symbol, or
/// to a row that takes it for a chemical.
bool has_better_meaning(std::string_view text, const Ontology& ontology) {
    return is_gene_symbol(text, ontology) ||
           std::ranges::any_of(ontology[Part::groundings].all(text), [](std::string_view row) {
               return std::ranges::any_of(split(row, "\t"), [](std::string_view term) {
                   return type_in(term) == EntityType::chemical;
               });
           });
}

void add_curated_names(Lexicon& lexicon, const Ontology& ontology) {
    ontology[Part::groundings].for_each([&](std::string_view text, std::string_view terms) {
        auto choices = split(terms, "\t");
        std::erase_if(choices, [](std::string_view term) { return !type_in(term); });
        if (choices.empty()) return;
        const auto best = *std::ranges::min_element(choices, {}, [](std::string_view term) {
            return rank_of_namespace(term.substr(0, term.find(':')));
        });
        const auto type = type_in(best).value_or(EntityType::none);
        if (is_gene_product(type) && has_better_meaning(text, ontology)) return;
        auto term =
            best.starts_with("UP:") ? LexiconTable::gene_term(best, ontology) : std::string(best);
        if (term.starts_with("CHEBI:CHEBI")) term.erase(0, 6);
        lexicon.add({text, type, Standing::official, ontology[Part::names].first(term), term});
    });
}

struct Alias {
    std::array<int, 3> rank;  ///< of the genes that share an alias, the lowest is the likeliest
    std::string_view symbol;
    std::string_view text;

    auto operator<=>(const Alias&) const = default;
};

/// A gene comes first if it makes a protein; then if the alias was its symbol, or is listed in
/// several spellings; then if it has the most aliases, as the best studied do.
std::vector<Alias> ranked_aliases(const Ontology& ontology) {
    std::vector<Alias> aliases;
    ontology[Part::symbols].for_each([&](std::string_view symbol, std::string_view id) {
        const auto texts = ontology[Part::aliases].all(symbol);
        if (texts.empty()) return;
        const auto keys = mapped(texts, name_key);
        const bool has_protein =
            std::ranges::any_of(ontology[Part::cross_references].all(term_of("HGNC", id)),
                                [](std::string_view term) { return term.starts_with("UP:"); });
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const auto uses = std::ranges::count(keys, keys[i]) +
                              std::ranges::count(ontology[Part::former_symbols].all(texts[i]), id);
            aliases.push_back(
                {{has_protein ? 0 : 1, -static_cast<int>(uses), -static_cast<int>(texts.size())},
                 symbol,
                 texts[i]});
        }
    });
    std::ranges::sort(aliases);
    return aliases;
}

void add_genes(Lexicon& lexicon, const Ontology& ontology) {
    const auto add = [&](std::string_view text, std::string_view symbol, Standing standing) {
        const auto id = ontology[Part::symbols].first(symbol);
        lexicon.add(
            {text, EntityType::protein, standing, symbol, id.empty() ? "" : term_of("HGNC", id)});
    };
    ontology[Part::symbols].for_each(
        [&](auto symbol, auto /*id*/) { add(symbol, symbol, Standing::official); });
    ontology[Part::full_names].for_each(
        [&](auto symbol, auto name) { add(name, symbol, Standing::listed); });
    for (const auto& alias : ranked_aliases(ontology)) {
        add(alias.text, alias.symbol, Standing::alias);
    }
    ontology[Part::names].for_each([&](std::string_view term, std::string_view name) {
        if (term.starts_with("FPLX:")) {
            lexicon.add({name, EntityType::family, Standing::official, name, term});
        }
    });
}

/// The term of an id as models write them; empty for one that is not known by its looks.
std::string term_from(const std::string& given, const Ontology& ontology) {
    auto id = upper_case(given);
    if (id.starts_with("HGNC:") || id.starts_with("GO:") || id.starts_with("CHEBI:")) return id;
    return is_uniprot_accession(id) ? LexiconTable::gene_term("UP:" + id, ontology) : "";
}

void add_model_name(Lexicon& lexicon, const ModelName& element, const Ontology& ontology) {
    const auto known = lexicon.best_for(element.name);
    auto ids = known ? std::string(known->ids) : "";
    // Several ids make a family, which no one of them stands for.
    if (element.ids.size() == 1) {
        if (auto own = term_from(element.ids[0], ontology); !own.empty()) ids = std::move(own);
    }
    const auto usual = known && is_participant(known->type) ? known->type : EntityType::protein;
    const auto type = type_named(element.type).value_or(usual);
    if (known && is_molecule(known->type) != is_molecule(type) && ids == known->ids) ids.clear();
    lexicon.add({element.name, is_gene_product(type) && is_gene_product(usual) ? usual : type,
                 Standing::model, element.name, ids});
}

}  // namespace

std::vector<ModelName> names_in(const Model& model) {
    return mapped(model.elements, [](const Element& element) {
        const auto& identity = element.identity;
        const auto& name = identity.name.empty() ? element.variable : identity.name;
        // Many .bnet files write "v_EGFR", which is not VEGFR.
        return ModelName{name.substr(name.starts_with("v_") ? 2 : 0), identity.type, identity.ids};
    });
}

Lexicon lexicon_of(const Ontology& ontology, const std::vector<ModelName>& model_names) {
    std::vector<std::pair<std::string_view, std::string_view>> files;
    ontology[Part::lexicons].for_each(
        [&](auto name, auto text) { files.emplace_back(name, text); });
    std::ranges::stable_sort(files, {}, [](const auto& file) { return file.first; });

    Lexicon lexicon;
    std::set<std::string, std::less<>> stop_list;
    for (const auto& [name, text] : files) {
        if (name.starts_with("stoplist")) {
            for (const auto word : split(text, "\n")) stop_list.emplace(word);
        }
    }
    ontology[Part::ignored_texts].for_each([&](auto text, auto /*value*/) {
        // "CD4" is listed there since it mostly names cells, but it is a gene all the same.
        if (!is_gene_symbol(text, ontology)) stop_list.emplace(text);
    });
    for (const auto& word : stop_list) lexicon.add({word, EntityType::none, Standing::corrected});
    add_curated_names(lexicon, ontology);
    add_genes(lexicon, ontology);
    for (const auto& [name, text] : files) {
        if (name.ends_with(".tsv")) LexiconTable(name, text).add_to(lexicon, ontology, stop_list);
    }
    for (const auto& element : model_names) add_model_name(lexicon, element, ontology);
    return lexicon;
}

}  // namespace tutti
