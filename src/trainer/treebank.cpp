#include "trainer/treebank.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

struct Treebank {
    std::vector<Tree> training;
    std::vector<Tree> held_back;
};

Node node_of(std::string_view line) {
    const auto cells = split(line, "\t");
    const auto head = cells.size() == 10 ? parse_count(cells[6]) : std::nullopt;
    if (!head) throw InputError("is no line of CoNLL-U");
    Node node(cells[4] == "HYPH" ? "-" : cells[1]);
    node.tag = tag_named(cells[4]);
    node.label = label_named(cells[7]);
    node.head = static_cast<int>(*head) - 1;
    if (node.tag == tag_names.size()) node.tag = tag_named("SYM");
    if (node.label == label_names.size()) node.label = label_named("dep");
    return node;
}

Treebank read_treebank(const InputFile& file) {
    Treebank treebank;
    std::size_t papers = 0;
    std::size_t number = 0;
    Tree tree;
    const auto text = file.bytes + "\n\n";
    for (const auto line : lines_of(text)) {
        ++number;
        if (line.starts_with("# newdoc")) ++papers;
        if (line.starts_with('#')) continue;
        if (!line.empty()) {
            tree.push_back(
                parse_at(place_of_line(file.name, number), [&] { return node_of(line); }));
        } else if (!tree.empty()) {
            (papers % 10 == 5 ? treebank.held_back : treebank.training).push_back(std::move(tree));
            tree = {};
        }
    }
    return treebank;
}

/// Gives each tree the tags of a tagger that has not seen it, which err as they will in use.
std::vector<Tree> with_realistic_tags(const std::vector<Tree>& trees) {
    constexpr std::size_t folds = 4;
    auto retagged = trees;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        const auto begin = trees.size() * fold / folds;
        const auto end = trees.size() * (fold + 1) / folds;
        auto others = trees;
        others.erase(others.begin() + begin, others.begin() + end);
        const auto file = train_tagger(others);
        for (auto i = begin; i < end; ++i) tag_words(retagged[i], Weights(file));
    }
    return retagged;
}

void print_scores(const SyntaxFiles& files, const std::vector<Tree>& trees) {
    double words = 0;
    double tagged = 0;
    double scored = 0;
    double attached = 0;
    double labelled = 0;
    for (const auto& gold : trees) {
        auto tree = gold;
        tag_words(tree, Weights(files.tags));
        parse_words(tree, Weights(files.parser.arcs), Weights(files.parser.labels));
        for (std::size_t i = 0; i < tree.size(); ++i) {
            ++words;
            tagged += tree[i].tag == gold[i].tag;
            if (gold[i].label == label_named("punct")) continue;
            ++scored;
            attached += tree[i].head == gold[i].head;
            labelled += tree[i].head == gold[i].head && tree[i].label == gold[i].label;
        }
    }
    fmt::print("Syntax on {} held back: tags {:.1f}, UAS {:.1f}, LAS {:.1f}\n",
               counted(trees.size(), "sentence"), 100 * tagged / words, 100 * attached / scored,
               100 * labelled / scored);
}

}  // namespace

SyntaxFiles train_syntax(const InputFile& treebank, const std::vector<Tree>& made_up) {
    auto trees = read_treebank(treebank);
    // Spread among the real ones, so that every fold has its share.
    const auto real = std::exchange(trees.training, {});
    for (std::size_t i = 0, added = 0; i < real.size(); ++i) {
        trees.training.push_back(real[i]);
        while (added * real.size() < i * made_up.size()) trees.training.push_back(made_up[added++]);
    }
    SyntaxFiles files{train_tagger(trees.training),
                      train_parser(with_realistic_tags(trees.training))};
    print_scores(files, trees.held_back);
    return files;
}

}  // namespace tutti::reading
