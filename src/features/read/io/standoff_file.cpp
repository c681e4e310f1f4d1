#include "features/read/io/standoff_file.hpp"

#include <fmt/core.h>

#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using namespace reading;

class StandoffParser {
public:
    std::map<std::string, Span, std::less<>> spans;
    Standoff standoff;

    StandoffParser(std::string_view text, const InputFile& file) : index_(text) {
        const auto lines = lines_of(file.bytes);
        // Events may refer to later ones, so all ids are noted first.
        for (const bool is_first_pass : {true, false}) {
            for (std::size_t i = 0; i < lines.size(); ++i) {
                const auto words = split(lines[i], " \t");
                if (words.empty()) continue;
                parse_at(place_of_line(file.name, i + 1),
                         [&] { is_first_pass ? note(words) : link(words); });
            }
        }
        sort_unique(standoff.proteins);
    }

private:
    using Words = std::vector<std::string_view>;

    void note(const Words& words) {
        if (words[0].starts_with('E')) events_.emplace(words[0], events_.size());
        if (!words[0].starts_with('T')) return;
        const auto byte = [&](std::size_t word) {
            const auto character = word < words.size() ? parse_count(words[word]) : std::nullopt;
            const auto found = character ? index_.byte_at(*character) : std::nullopt;
            if (!found) {
                throw InputError(
                    "expected 'T1<tab>Protein START END', with places that lie in the text");
            }
            return *found;
        };
        const Span span{byte(2), byte(3)};
        if (span.begin >= span.end) throw InputError("this name ends before it starts");
        spans.emplace(words[0], span);
        if (is_one_of(words[1], {"Protein", "Gene_or_gene_product"})) {
            standoff.proteins.push_back(span);
        }
    }

    Span span_of(std::string_view id) const {
        const auto found = spans.find(id);
        if (found == spans.end()) throw InputError(excerpt(id) + " is not defined");
        return found->second;
    }

    void link(const Words& words) {
        if (words[0] == "*") {
            for (std::size_t i = 3; i < words.size(); ++i) {
                standoff.equivalents[span_of(words[i])] = span_of(words[2]);
            }
        }
        if (!words[0].starts_with('E')) return;
        auto& event = standoff.events.emplace_back();
        for (std::size_t i = 1; i < words.size(); ++i) {
            const std::string role(words[i].substr(0, words[i].find(':')));
            const auto id = words[i].substr(words[i].find(':') + 1);
            const auto inner = events_.find(id);
            if (i == 1) {
                event = {role, span_of(id)};
            } else {
                event.arguments.push_back(inner == events_.end()
                                              ? StandoffArgument{role, span_of(id)}
                                              : StandoffArgument{role, {}, inner->second});
            }
        }
    }

    CharacterIndex index_;
    std::map<std::string, int, std::less<>> events_;
};

std::string span_line(std::size_t number, std::string_view type, Span span, std::string_view text,
                      const CharacterIndex& index) {
    return fmt::format("T{}\t{} {} {}\t{}\n", number, type, index.character_at(span.begin),
                       index.character_at(span.end),
                       on_one_line(text.substr(span.begin, span.end - span.begin)));
}

}  // namespace

Standoff parse_standoff(std::string_view text, const InputFile& annotations) {
    return StandoffParser(text, annotations).standoff;
}

std::string a1_text(std::string_view text, const Standoff& standoff) {
    const CharacterIndex index(text);
    std::string lines;
    for (std::size_t i = 0; i < standoff.proteins.size(); ++i) {
        lines += span_line(i + 1, "Protein", standoff.proteins[i], text, index);
    }
    return lines;
}

std::string a2_text(std::string_view text, const Standoff& standoff, const InputFile& a1) {
    const CharacterIndex index(text);
    std::map<std::pair<std::string, Span>, std::string> ids;
    std::size_t last = 0;
    for (const auto& [id, span] : StandoffParser(text, a1).spans) {
        ids.emplace(std::pair("Protein", span), id);
        last = std::max<std::size_t>(last, parse_count(id.substr(1)).value_or(0));
    }
    std::string spans;
    const auto id_of = [&](const std::string& type, Span span) {
        auto& id = ids[{type, span}];
        if (id.empty()) {
            spans += span_line(++last, type, span, text, index);
            id = fmt::format("T{}", last);
        }
        return id;
    };
    std::string events;
    std::string flags;
    std::size_t flag_count = 0;
    for (std::size_t i = 0; i < standoff.events.size(); ++i) {
        const auto& event = standoff.events[i];
        events += fmt::format("E{}\t{}:{}", i + 1, event.type, id_of(event.type, event.trigger));
        for (const auto& [role, span, inner] : event.arguments) {
            const auto* type = role.starts_with("Theme") || role == "Cause" ? "Protein" : "Entity";
            events += fmt::format(" {}:{}", role,
                                  inner < 0 ? id_of(type, span) : fmt::format("E{}", inner + 1));
        }
        events += '\n';
        if (event.is_negated) flags += fmt::format("M{}\tNegation E{}\n", ++flag_count, i + 1);
        if (event.is_hypothesis) {
            flags += fmt::format("M{}\tSpeculation E{}\n", ++flag_count, i + 1);
        }
    }
    return spans + events + flags;
}

}  // namespace tutti
