#include "base/core/text.hpp"
#include "features/read/reader/syntax.hpp"

namespace tutti::reading {
namespace {

/// Padded to whole vectors.
constexpr std::size_t tag_classes = 48;

Features tag_features(const Tree& tree, std::size_t i) {
    static const Node outside = [] {
        Node node;
        node.tag = tag_names.size();
        return node;
    }();
    const auto at = [&](int offset) -> const Node& {
        return i + offset < tree.size() ? tree[i + offset] : outside;
    };
    const auto& word = at(0);
    Features features;
    features.add(word.form);
    features.add(word.shape, i == 0);
    features.add(word.prefix);
    for (const auto suffix : word.suffixes) features.add(suffix);
    features.add(at(-1).tag);
    features.add(at(-1).tag, at(-2).tag);
    features.add(at(-1).tag, word.form);
    features.add(at(-1).form);
    features.add(at(-2).form);
    features.add(at(1).form);
    features.add(at(2).form);
    features.add(at(1).suffixes[2]);
    features.add(at(1).shape, word.shape);
    features.add(word.form, at(1).form);
    features.add(word.suffixes[1], at(1).form);
    features.add(word.suffixes[1], at(-1).form);
    features.add(word.suffixes[1], at(-1).tag, at(1).suffixes[1]);
    // Whether the clause has its verb yet tells "induced" the verb from "induced" the participle.
    constexpr auto landmarks = tags("VBD", "VBZ", "VBP", "MD", "WDT", ":");
    Hash landmark = 0;
    for (int back = -1; back >= -20 && i + back < tree.size() && landmark == 0; --back) {
        if (at(back).is(landmarks)) landmark = 1 + at(back).tag;
        if (at(back).form == hash_of("that")) landmark = at(back).form;
    }
    features.add(landmark, word.suffixes[1], at(-1).tag);
    return features;
}

}  // namespace

bool looks_like_name(std::string_view text) {
    if (text.size() < 2 || std::ranges::none_of(text, is_letter)) return false;
    return is_digit(text[0]) || std::ranges::any_of(text.substr(1), [](char c) {
               return is_digit(c) || (c >= 'A' && c <= 'Z');
           });
}

Hash shape_of(std::string_view text) {
    Hash shape = 0;
    char last = 0;
    for (char c : text) {
        if (is_letter(c)) c = c < 'a' ? 'X' : 'x';
        if (is_digit(c)) c = '0';
        if (c != last) shape = mix(shape, static_cast<unsigned char>(c));
        last = c;
    }
    return shape;
}

Node::Node(std::string_view text) : shape(shape_of(text)) {
    auto plain = lower_case(text);
    if (looks_like_name(text)) {
        plain = text.ends_with('s') ? "NAMEs" : "NAME";
    } else if (!text.empty() && is_digit(text[0])) {
        plain = "0";
    }
    const std::string_view letters = plain;
    form = hash_of(letters);
    prefix = hash_of(letters.substr(0, 3));
    for (std::size_t n = 1; n <= suffixes.size(); ++n) {
        suffixes[n - 1] = hash_of(letters.substr(letters.size() - std::min(n, letters.size())));
    }
}

void tag_words(Tree& tree, const Weights& weights) {
    for (std::size_t i = 0; i < tree.size(); ++i) {
        tree[i].tag = best_of(weights.scores<tag_classes>(tag_features(tree, i)), tree[i].allowed);
    }
}

std::string train_tagger(const std::vector<Tree>& trees) {
    Learner learner(20);
    for (std::uint32_t pass = 0; pass < 5; ++pass) {
        for (const auto index : shuffled(trees.size(), pass)) {
            auto tree = trees[index];
            for (std::size_t i = 0; i < tree.size(); ++i) {
                const auto features = tag_features(tree, i);
                auto scores = learner.scores<tag_classes>(features);
                const auto truth = tree[i].tag;
                tree[i].tag = best_of(scores, any_tag);
                scores[truth] -= 8;  // a margin, so that more than the word itself is learnt
                learner.correct(features, truth, best_of(scores, any_tag));
            }
        }
    }
    return learner.file();
}

}  // namespace tutti::reading
