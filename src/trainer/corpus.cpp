#include "trainer/corpus.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/input_stream.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/io/standoff_file.hpp"
#include "features/read/reader/standoff_events.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

constexpr std::size_t folds = 5;

/// Which fold holds each document back; those of partial corpora are in none.
std::vector<std::size_t> folds_of(const std::vector<Document>& documents) {
    std::map<std::string, std::size_t> sources;
    return mapped(documents, [&](const Document& document) {
        return document.is_partial
                   ? folds
                   : sources.emplace(document.source, sources.size()).first->second % folds;
    });
}

/// Trains without each fold in turn and calls `test(weights, its documents)`, then trains on all.
template <class Example>
std::string cross_validate(const std::vector<Document>& documents,
                           const std::vector<Example>& examples, const auto& train,
                           const auto& test) {
    const auto fold_of = folds_of(documents);
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::vector<Example> training;
        std::vector<std::size_t> held_back;
        for (std::size_t i = 0; i < documents.size(); ++i) {
            if (fold_of[i] == fold) {
                held_back.push_back(i);
            } else {
                training.push_back(examples[i]);
            }
        }
        test(train(training), held_back);
    }
    return train(examples);
}

void print_row(std::string_view name, const Agreement& agreement) {
    fmt::print("  {:<30} {:5} gold  P {:5.1f}  R {:5.1f}  F1 {:5.1f}\n", name, agreement.gold,
               agreement.precision(), agreement.recall(), agreement.f1());
}

struct EventScores {
    std::map<std::string, Agreement> by_type;

    void add(const Document& document, const Standoff& answer) {
        for (const auto& [type, agreement] :
             score_events(document.paper.text, document.gold, answer)) {
            by_type[type] += agreement;
        }
    }

    void print() const {
        Agreement total;
        for (const auto& [type, agreement] : by_type) {
            print_row(type, agreement);
            total += agreement;
        }
        print_row("all events", total);
    }
};

Paper without_proteins(Paper paper) {
    paper.proteins.reset();
    return paper;
}

Agreement names_found(const Reader& reader, const Document& document) {
    return score_proteins(document.gold, reader.annotate(without_proteins(document.paper)));
}

}  // namespace

std::vector<Document> read_corpus(const std::string& path, bool is_partial) {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& stored : list_files(path)) {
        files[stored] = "";  // an empty file has no member
        for (InputStream stream(stored); stream.next_member();) {
            files[stream.name()] = stream.rest().bytes;
        }
    }
    std::vector<Document> documents;
    for (const auto& [name, text] : files) {
        const auto beside = [&, name = name](const char* ending) {
            return files.find(std::filesystem::path(name).replace_extension(ending));
        };
        if (name.extension() != ".txt" || beside(".a1") == files.end() ||
            beside(".a2") == files.end()) {
            continue;
        }
        const auto& [a2_name, a2] = *beside(".a2");
        const auto& a1 = beside(".a1")->second;
        auto paper = parse_paper({name, text, a1}, {.as_standoff = true});
        auto gold = parse_standoff(paper.text, {a2_name, fmt::format("{}\n{}", a1, a2)});
        // "PMC-1310901-02-Results" is a section of PMC-1310901.
        auto source = paper.id.substr(0, paper.id.find('-', paper.id.find('-') + 1));
        documents.push_back({std::move(paper), std::move(gold), std::move(source), is_partial});
    }
    if (documents.empty()) {
        throw InputError({path}, "holds no .txt with an .a1 and an .a2 beside it");
    }
    return documents;
}

std::string train_names(const std::vector<Document>& documents, const Knowledge& knowledge) {
    const Reader::Parts parts(knowledge);
    std::deque<MatchedPaper> matched;
    const auto examples = mapped(documents, [&](const Document& document) {
        matched.emplace_back(without_proteins(document.paper), parts.grammar, parts.knowledge);
        return NameExample{&matched.back(), &document.gold.proteins};
    });
    Agreement with_lexicons;
    Agreement without;
    auto file = cross_validate(
        documents, examples, train_name_tagger,
        [&](const std::string& weights, const auto& held_back) {
            const std::vector<NamedText> trained{{"names.weights", weights}};
            const Reader informed(
                {.lexicon = knowledge.lexicon, .weights = trained, .ontology = knowledge.ontology});
            const Reader bare({.weights = trained});
            for (const auto i : held_back) {
                with_lexicons += names_found(informed, documents[i]);
                without += names_found(bare, documents[i]);
            }
        });
    fmt::print("Protein mentions, cross-validated by paper:\n");
    print_row("with the resources", with_lexicons);
    print_row("without", without);
    return file;
}

std::string train_events(const std::vector<Document>& documents, const Knowledge& knowledge) {
    const Reader::Parts parts(knowledge);
    std::deque<Analysis> analyses;
    const auto examples = mapped(documents, [&](const Document& document) {
        return EventExample{&analyses.emplace_back(analyse(document.paper, parts, Guesses::wanted)),
                            &document.gold, document.is_partial};
    });
    EventScores scores;
    auto file = cross_validate(
        documents, examples,
        [&](const auto& training) { return train_event_filter(training, parts.grammar); },
        [&](const std::string& weights, const auto& held_back) {
            for (const auto i : held_back) {
                scores.add(documents[i], standoff_of(analyses[i], parts.grammar, Weights(weights)));
            }
        });
    fmt::print("Events with given proteins, cross-validated by paper:\n");
    scores.print();
    return file;
}

void print_test(const std::vector<Document>& documents, const Knowledge& knowledge) {
    const Reader reader(knowledge);
    EventScores scores;
    Agreement names;
    for (const auto& document : documents) {
        scores.add(document, reader.annotate(document.paper));
        names += names_found(reader, document);
    }
    fmt::print("On {} for testing:\n", counted(documents.size(), "document"));
    scores.print();
    print_row("protein mentions", names);
}

}  // namespace tutti::reading
