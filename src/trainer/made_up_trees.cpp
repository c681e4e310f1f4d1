#include "trainer/made_up_trees.hpp"

#include <map>

#include "base/core/random.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

class Generator {
public:
    explicit Generator(std::string_view text) {
        for (const auto line : split(text, "\n")) {
            const auto sides = split(line, "=");
            if (!line.starts_with('#') && sides.size() == 2) {
                choices_[sides[0]] = split(sides[1], "|");
            }
        }
    }

    Tree sentence() {
        tree_.clear();
        expand("Sentence", 0);
        return tree_;
    }

private:
    /// Adds the words, and returns the place of their head.
    int expand(std::string_view symbol, int depth) {
        if (const auto slash = symbol.find('/'); slash != std::string_view::npos) {
            tree_.emplace_back(symbol.substr(0, slash)).tag = tag_named(symbol.substr(slash + 1));
            if (tree_.back().tag == tag_names.size()) {
                throw InputError(excerpt(symbol) + " has no known tag");
            }
            return static_cast<int>(tree_.size()) - 1;
        }
        const auto found = choices_.find(symbol);
        if (found == choices_.end() || depth > 500) {
            throw InputError(excerpt(symbol) + " leads to no words");
        }
        int head = -1;
        std::vector<int> dependents;
        for (auto item : split(found->second[random_.below(found->second.size())], " ")) {
            if (item.starts_with('?')) {
                if (random_.chance(0.65)) continue;
                item.remove_prefix(1);
            }
            const auto colon = item.find(':');
            const int word = expand(item.substr(0, colon), depth + 1);
            if (colon == std::string_view::npos) {
                head = word;
                continue;
            }
            tree_[word].label = label_named(item.substr(colon + 1));
            if (tree_[word].label == label_names.size()) {
                throw InputError(excerpt(item) + " has no known label");
            }
            dependents.push_back(word);
        }
        if (head < 0) throw InputError(excerpt(symbol) + " has a choice without a head");
        for (const int word : dependents) tree_[word].head = head;
        return head;
    }

    std::map<std::string_view, std::vector<std::string_view>> choices_;
    RandomStream random_{{}, RandomStream::Use::coin, 0, 0};
    Tree tree_;
};

}  // namespace

std::vector<Tree> made_up_trees(const InputFile& phrases, std::size_t count) {
    Generator generator(phrases.bytes);
    std::vector<Tree> trees;
    while (trees.size() < count) {
        auto tree = parse_at({phrases.name}, [&] { return generator.sentence(); });
        if (tree.size() <= 30) trees.push_back(std::move(tree));
    }
    return trees;
}

}  // namespace tutti::reading
