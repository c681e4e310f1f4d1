#include "features/read/reader/name_tagger.hpp"
#include "features/read/reader/glued_mutations.hpp"

#include <unordered_map>

#include "base/core/random.hpp"
#include "base/core/text.hpp"

namespace tutti::reading {
namespace {

enum Position : std::uint8_t { outside, single, first, inner, last };

constexpr std::size_t positions = 5;
using PositionScores = Scores<positions>;

struct Clues {
    Hash word = 0;
    Hash stem = 0;  ///< less its digits
    Hash shape = 0;
    Hash length = 0;
    Hash joined = 0;
    Hash listing = 0;  ///< what a lexicon says of it
    std::array<Hash, 5> affixes{};
};

std::vector<Clues> clues_in(const Words& tokens, const std::vector<Match>* matches) {
    std::vector<Clues> all(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        auto plain = lower_case(tokens[i].text);
        const std::string_view text = plain;
        const auto ending = [&](std::size_t n) {
            return hash_of(text.substr(text.size() - std::min(n, text.size())));
        };
        all[i] = {.word = hash_of(text),
                  .shape = shape_of(tokens[i].text),
                  .length = std::min<std::size_t>(text.size(), 8),
                  .joined = tokens[i].is(Trait::joined) ? 1U : 0U,
                  .affixes = {hash_of(text.substr(0, 2)), hash_of(text.substr(0, 3)), ending(2),
                              ending(3), ending(4)}};
        std::erase_if(plain, is_digit);
        all[i].stem = hash_of(plain);
    }
    if (matches == nullptr) {
        for (auto& clues : all) clues.listing = 1;
        return all;
    }
    for (const auto& match : *matches) {
        const auto& entry = match.entry;
        const auto kind = mix(mix(1, static_cast<Hash>(entry.type)),
                              2 * static_cast<Hash>(entry.standing) + (match.is_doubtful ? 1 : 0));
        for (auto i = match.begin; i < match.end; ++i) {
            all[i].listing = mix(kind, (i == match.begin ? 1 : 0) + (i + 1 == match.end ? 2 : 0));
        }
    }
    return all;
}

/// Training hides the word itself at times, so that its surroundings are learnt too.
Features name_features(const std::vector<Clues>& all, std::size_t i, bool hides_word = false) {
    static constexpr Clues nothing;
    const auto at = [&](int offset) -> const Clues& {
        return i + offset < all.size() ? all[i + offset] : nothing;
    };
    const auto& own = at(0);
    Features features;
    features.add(hides_word ? 0 : own.word);
    features.add(hides_word ? 0 : own.stem, own.shape);
    features.add(hides_word ? 0 : own.word, at(1).word);
    features.add(hides_word ? 0 : own.word, at(-1).word);
    for (const auto affix : own.affixes) features.add(hides_word && own.length < 5 ? 0 : affix);
    features.add(own.shape, own.length);
    features.add(own.shape, own.joined, at(1).joined, i == 0);
    features.add(own.listing);
    features.add(own.listing, own.shape);
    features.add(own.listing, own.joined, at(1).joined, at(1).shape);
    for (const int side : {-1, 1}) {
        features.add(at(side).word);
        features.add(at(side).word, own.shape);
        features.add(at(2 * side).word);
        features.add(at(side).word, at(2 * side).stem);
        features.add(at(side).shape, own.shape, at(std::max(side, 0)).joined);
        features.add(at(side).shape, at(2 * side).shape, own.shape);
        features.add(at(side).listing, own.listing);
        features.add(at(side).affixes[3]);
        features.add(at(2 * side).listing, at(side).shape, own.shape);
    }
    return features;
}

float log_odds_inside(const PositionScores& scores) {
    float sum = 1e-9F;
    for (std::size_t position = single; position < positions; ++position) {
        sum += std::exp(std::min(scores[position] - scores[outside], 20.0F));
    }
    return std::log(sum);
}

/// The best sequence of positions that makes whole names.
std::vector<std::pair<Index, Index>> best_names(const std::vector<PositionScores>& scores) {
    struct Path {
        float score = 0;
        Index start = 0;       ///< of the name that is open, or that has just ended
        bool is_name = false;  ///< whether one has just ended
    };
    std::vector<Path> closed(scores.size() + 1);
    Path open{-1e9F};
    for (Index i = 0; i < scores.size(); ++i) {
        const float before = closed[i].score;
        closed[i + 1] = std::max(
            {Path{before + scores[i][outside], i, false}, Path{before + scores[i][single], i, true},
             Path{open.score + scores[i][last], open.start, true}},
            [](const Path& a, const Path& b) { return a.score < b.score; });
        open.score += scores[i][inner];
        if (before + scores[i][first] > open.score) open = {before + scores[i][first], i};
    }
    std::vector<std::pair<Index, Index>> names;
    for (Index end = scores.size(); end > 0; end = closed[end].start) {
        if (closed[end].is_name) names.emplace_back(closed[end].start, end);
    }
    std::ranges::reverse(names);
    return names;
}

Position position_of(Span token, const std::vector<Span>& proteins) {
    for (const auto protein : proteins) {
        if (!protein.overlaps(token)) continue;
        if (token.begin <= protein.begin) return token.end >= protein.end ? single : first;
        return token.end >= protein.end ? last : inner;
    }
    return outside;
}

}  // namespace

MatchedPaper::MatchedPaper(const Paper& paper, const Grammar& grammar, const Knowledge& knowledge)
    : sentences(sentences_of(paper, grammar)), is_well_listed(knowledge.lexicon.size() > 20'000) {
    const auto& lexicon = knowledge.lexicon;
    if (!paper.proteins) {
        for (auto& sentence : sentences) split_prefixes(sentence.tokens, grammar, lexicon);
        for (auto& sentence : sentences) split_glued_mutations(sentence.tokens, grammar, lexicon);
    }
    defined = definitions_in(sentences, grammar, knowledge);
    const NameMatcher matcher(grammar, lexicon, defined);
    for (const auto& sentence : sentences) matches.push_back(matcher.all_in(sentence.tokens));
    settle_aliases(matches);
}

std::vector<TaggedNames> tag_names_in(const MatchedPaper& paper, const Weights& weights) {
    struct Mean {
        float sum = 0;
        float count = 0;
    };
    std::unordered_map<std::string_view, Mean> means;
    std::vector<std::vector<PositionScores>> scores(paper.sentences.size());
    for (std::size_t s = 0; s < scores.size(); ++s) {
        const auto& tokens = paper.sentences[s].tokens;
        const auto clues = clues_in(tokens, paper.is_well_listed ? &paper.matches[s] : nullptr);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            scores[s].push_back(weights.scores<positions>(name_features(clues, i)));
            if (tokens[i].text.size() < 2 || std::ranges::none_of(tokens[i].text, is_capital)) {
                continue;
            }
            auto& mean = means[tokens[i].text];
            mean = {mean.sum + log_odds_inside(scores[s][i]), mean.count + 1};
        }
    }
    constexpr float eagerness = 0.7F;  // papers hold more unseen names than held-back sentences do
    std::vector<TaggedNames> tagged(scores.size());
    for (std::size_t s = 0; s < scores.size(); ++s) {
        for (std::size_t i = 0; i < scores[s].size(); ++i) {
            // A word tends to mean the same throughout a paper.
            const auto found = means.find(paper.sentences[s].tokens[i].text);
            const float own = log_odds_inside(scores[s][i]);
            const float usual =
                found == means.end() ? own : found->second.sum / found->second.count;
            const float odds = (own + usual) / 2 + eagerness;
            scores[s][i][outside] += own - odds;
            tagged[s].chances.push_back(1 / (1 + std::exp(-odds)));
        }
        tagged[s].names = best_names(scores[s]);
    }
    return tagged;
}

std::string train_name_tagger(const std::vector<NameExample>& examples) {
    struct Line {
        std::array<std::vector<Clues>, 2> clues;  ///< with the lexicons and without
        std::vector<Position> truth{};
    };
    std::vector<Line> lines;
    for (const auto& [paper, proteins] : examples) {
        for (std::size_t s = 0; s < paper->sentences.size(); ++s) {
            const auto& tokens = paper->sentences[s].tokens;
            Line line{{clues_in(tokens, &paper->matches[s]), clues_in(tokens, nullptr)}};
            for (const auto& token : tokens) {
                line.truth.push_back(position_of(token.span, *proteins));
            }
            lines.push_back(std::move(line));
        }
    }
    Learner learner(19);
    for (std::uint32_t pass = 0; pass < 8; ++pass) {
        RandomStream random({}, RandomStream::Use::coin, pass, 0);
        for (const auto index : shuffled(lines.size(), pass)) {
            const auto& clues = lines[index].clues[random.chance(0.35) ? 1 : 0];
            for (std::size_t i = 0; i < clues.size(); ++i) {
                learner.descend<positions>(name_features(clues, i, random.chance(0.4)),
                                           lines[index].truth[i], 0.04F);
            }
        }
    }
    return learner.file();
}

}  // namespace tutti::reading
