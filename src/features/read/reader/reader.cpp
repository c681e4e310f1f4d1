#include "features/read/reader/reader.hpp"

#include <fmt/core.h>

#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/analysis.hpp"
#include "features/read/reader/standoff_events.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

Weights weights_named(std::string_view name, const Knowledge& knowledge) {
    for (const auto& file : knowledge.weights) {
        if (file.name.ends_with(name)) {
            return parse_at({file.name}, [&] { return Weights(file.text); });
        }
    }
    return Weights(built_in(name));
}

bool has_participant(const Sentence& sentence) {
    return std::ranges::any_of(sentence.words,
                               [](const Word& word) { return word.is(Trait::entity); });
}

/// Parsing is the dearest step, and most sentences cannot hold an event.
bool is_worth_parsing(const std::vector<Sentence>& sentences, const Grammar& grammar,
                      Guesses guesses) {
    const auto& triggers =
        guesses == Guesses::wanted ? grammar.trigger_words : grammar.sure_trigger_words;
    const auto& words = sentences.back().words;
    const auto is_trigger = [&](const Word& word) { return triggers.has(word); };
    const auto is_pointer = [&](const Word& word) {
        return grammar.classes.pointers.has(word.form);
    };
    return std::ranges::any_of(words, is_trigger) &&
           (has_participant(sentences.back()) ||
            (sentences.size() > 1 && has_participant(sentences[sentences.size() - 2]) &&
             std::ranges::any_of(words, is_pointer)));
}

void standardize(std::vector<Entity>& entities, const Ontology& ontology) {
    std::map<References, Agent> known;
    for (auto& entity : entities) {
        if (entity.references.empty() || entity.type >= EntityType::species) continue;
        auto& agent = known[entity.references];
        if (agent.name.empty()) {
            agent = {entity.name, entity.references};
            ontology.standardize(agent.references);
            ontology.rename(agent);
        }
        entity.references = agent.references;
        if (!entity.is_named_by_user) entity.name = agent.name;
    }
}

}  // namespace

Reader::Parts::Parts(Knowledge given)
    : knowledge(std::move(given)),
      grammar(knowledge.rules, knowledge.lexicon),
      tags(weights_named("tags.weights", knowledge)),
      arcs(weights_named("arcs.weights", knowledge)),
      labels(weights_named("labels.weights", knowledge)),
      names(weights_named("names.weights", knowledge)),
      events(weights_named("events.weights", knowledge)) {}

Analysis analyse(const Paper& paper, const Reader::Parts& parts, Guesses guesses) {
    const MatchedPaper matched(paper, parts.grammar, parts.knowledge);
    const auto tagged = tag_names_in(matched, parts.names);
    Analysis analysis;
    analysis.sentences.reserve(matched.sentences.size());
    for (Index i = 0; i < matched.sentences.size(); ++i) {
        analysis.reading.sentences.push_back(matched.sentences[i].place);
        auto& sentence = analysis.sentences.emplace_back();
        sentence.words = with_entities(paper, matched, i, tagged[i], parts, analysis.reading);
        join_affixes(sentence.words, paper, parts.grammar, analysis.reading);
        if (!is_worth_parsing(analysis.sentences, parts.grammar, guesses)) continue;
        parse_sentence(sentence, parts);
        find_frames(analysis, parts.grammar);
    }
    return analysis;
}

Reader::Reader(Knowledge knowledge) : parts_(std::make_shared<const Parts>(std::move(knowledge))) {}

Reading Reader::read(const Paper& paper) const {
    auto reading = interpret(analyse(paper, *parts_, Guesses::unwanted), parts_->grammar);
    standardize(reading.entities, parts_->knowledge.ontology);
    return reading;
}

Standoff Reader::annotate(const Paper& paper) const {
    return standoff_of(analyse(paper, *parts_, Guesses::wanted), parts_->grammar, parts_->events);
}

std::string Reader::trees(const Paper& paper) const {
    const auto analysis = analyse(paper, *parts_, Guesses::unwanted);
    std::string lines;
    for (std::size_t s = 0; s < analysis.sentences.size(); ++s) {
        const auto& sentence = analysis.sentences[s];
        if (sentence.tree.empty()) continue;
        lines +=
            fmt::format("# text = {}\n", on_one_line(paper.at(analysis.reading.sentences[s].span)));
        for (std::size_t i = 0; i < sentence.words.size(); ++i) {
            const auto& word = sentence.words[i];
            const auto& node = sentence.tree[i];
            const auto names = mapped(word.entities, [&](Index index) {
                const auto& entity = analysis.reading.entities[index];
                return fmt::format("{}={}", name_of(entity.type), entity.name);
            });
            lines += fmt::format(
                "{}\t{}\t_\t_\t{}\t_\t{}\t{}\t_\t{}\n", i + 1,
                word.span.begin == word.span.end ? word.text : on_one_line(paper.at(word.span)),
                tag_names.at(node.tag), node.head + 1, label_names.at(node.label),
                names.empty() ? "_" : joined(names, "|"));
        }
        lines += '\n';
    }
    return lines;
}

}  // namespace tutti::reading
