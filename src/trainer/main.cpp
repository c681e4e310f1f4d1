#include <fmt/core.h>

#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/read/io/lexicon_files.hpp"
#include "knowledge/resources/resources.hpp"
#include "trainer/corpus.hpp"
#include "trainer/made_up_trees.hpp"
#include "trainer/treebank.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

constexpr std::string_view usage =
    R"(Trains the classifiers of `tutti read`, and prints their scores on what was held back.

  tutti-train syntax|names|events... OPTIONS -o DIR

  --treebank FILE      CoNLL-U with CRAFT's labels, for syntax
  --phrases FILE       a source of made-up sentences to add to it
  --corpus PATH        BioNLP standoff with the event types of the GE task, for names and events
  --modifications PATH the same with modifications alone, such as the EPI task
  --resources DIR      lexicons, for names; may be repeated
  --test PATH          a corpus that is only scored

`tutti read --weights DIR` uses the result; in src/features/read/reader/data it is built in.)";

using Options = std::map<std::string, std::vector<std::string>>;

/// Words without an option are under "".
Options options_in(const std::vector<std::string>& words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool is_option =
            is_one_of(words[i], {"--treebank", "--phrases", "--corpus", "--modifications",
                                 "--resources", "--test", "-o"});
        if (is_option ? i + 1 == words.size()
                      : !is_one_of(words[i], {"syntax", "names", "events"})) {
            throw InputError(std::string(usage));
        }
        const auto key = is_option ? words[i++] : "";
        options[key].push_back(words[i]);
    }
    if (options["-o"].size() != 1) throw InputError(std::string(usage));
    return options;
}

std::vector<Document> documents_in(const std::vector<std::string>& paths, bool is_partial) {
    std::vector<Document> documents;
    for (const auto& path : paths) append(documents, read_corpus(path, is_partial));
    return documents;
}

InputFile file_at(const std::string& path) {
    return unpack(read_files(path).at(0)).at(0);
}

void train(Options options) {
    const auto wants = [&](const char* part, const char* input) {
        const bool is_wanted = std::ranges::count(options[""], part) > 0;
        if (is_wanted && options[input].empty()) {
            throw InputError(fmt::format("{} needs {}", part, input));
        }
        return is_wanted;
    };
    const std::filesystem::path folder = options["-o"][0];
    std::filesystem::create_directories(folder);
    const auto ontology = open_resources(options["--resources"]);
    Knowledge knowledge{.lexicon = lexicon_of(ontology), .ontology = ontology};
    // Each later classifier learns from the output of the earlier ones.
    const auto keep = [&](const std::string& name, const std::string& bytes) {
        write_durably(folder / name, [&](const Sink& sink) { sink(bytes); });
        knowledge.weights.push_back({name, bytes});
    };
    if (wants("syntax", "--treebank")) {
        std::vector<Tree> made_up;
        for (const auto& path : options["--phrases"]) {
            append(made_up, made_up_trees(file_at(path), 7000));
        }
        const auto files = train_syntax(file_at(options["--treebank"][0]), made_up);
        keep("tags.weights", files.tags);
        keep("arcs.weights", files.parser.arcs);
        keep("labels.weights", files.parser.labels);
    }
    auto documents = documents_in(options["--corpus"], false);
    append(documents, documents_in(options["--modifications"], true));
    if (wants("names", "--corpus")) keep("names.weights", train_names(documents, knowledge));
    if (wants("events", "--corpus")) keep("events.weights", train_events(documents, knowledge));
    if (!options["--test"].empty()) print_test(documents_in(options["--test"], false), knowledge);
}

}  // namespace
}  // namespace tutti::reading

int main(int argc, char** argv) {
    try {
        tutti::reading::train(tutti::reading::options_in({argv + 1, argv + argc}));
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        std::fputc('\n', stderr);
        return dynamic_cast<const tutti::InputError*>(&error) != nullptr ? 2 : 1;
    }
}
