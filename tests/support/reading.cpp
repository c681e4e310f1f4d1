#include "support/reading.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "knowledge/io/indra_json.hpp"

namespace tutti::testing {
namespace {

using Json = nlohmann::json;
using Texts = std::vector<std::string>;

/// Reads each case as a paper of its own, into `scratch / "out"`.
std::vector<Record> read_cases(const std::string& table, const std::string& format,
                               const Scratch& scratch) {
    auto rows = records(reference("reading/" + table));
    fs::create_directory(scratch / "in");
    for (const auto& row : rows) scratch.write("in/" + row.at("case") + ".txt", row.at("sentence"));
    run_tutti(Arguments{"read", scratch / "in", "--to", format, "-o", scratch / "out", "--json"} +
              reading_resources())
        .json();
    return rows;
}

bool holds_all(const std::string& wanted, const Texts& texts) {
    return std::ranges::all_of(split(wanted, "|"), [&](std::string_view one) {
        return std::ranges::any_of(texts, [&](const std::string& text) {
            return lower_case(text).find(lower_case(one)) != std::string::npos;
        });
    });
}

class Expectation {
public:
    Expectation(Record row, const fs::path& folder) : row_(std::move(row)) {
        for (const auto* part : {".uaz.entities.json", ".uaz.events.json"}) {
            const auto file = Json::parse(file_at(folder / (row_["case"] + part)).bytes);
            for (const auto& frame : file["frames"]) frames_[frame["frame-id"]] = frame;
        }
    }

    std::size_t matches() {
        const bool is_entity = row_["event_type"] == "Entity";
        return std::ranges::count_if(frames_, [&](const auto& entry) {
            const Json& frame = entry.second;
            return is_entity ? frame["frame-type"] == "entity-mention" && fits_entity(frame)
                             : frame["frame-type"] == "event-mention" && fits_event(frame);
        });
    }

private:
    static std::string type_of(const Json& event) {
        return name_key(event.value("subtype", "binding"));
    }

    /// The texts of the entities in some roles, or in all, however deep.
    Texts names(const Json& event, std::initializer_list<std::string_view> roles) const {
        Texts texts;
        for (const auto& argument : event["arguments"]) {
            if (roles.size() > 0 && !is_one_of(argument["type"].get<std::string>(), roles)) {
                continue;
            }
            append(texts, argument["argument-type"] == "event"
                              ? names(frames_.at(argument["arg"]), {})
                              : Texts{argument["text"]});
        }
        return texts;
    }

    bool fits_entity(const Json& entity) {
        const auto states = entity.value("modifications", Json::array());
        return holds_all(row_["theme"], {entity["text"]}) &&
               std::any_of(states.begin(), states.end(), [&](const Json& state) {
                   return name_key(state.value("type", "") + state.value("evidence", "")) ==
                              name_key(row_["state"]) &&
                          holds_all(row_["site"], {state.value("site", "")});
               });
    }

    bool fits_type(const Json& event) {
        const auto wanted = name_key(row_["event_type"]);
        const auto kind = name_key(event["type"].get<std::string>());
        const bool is_complex = kind == "REGULATION" || kind == "ACTIVATION";
        const auto& sign = row_["sign"];
        return (wanted == "EVENT" || wanted == kind || wanted == type_of(event) ||
                (wanted == "COMPLEXEVENT" && is_complex)) &&
               (sign.empty() || type_of(event).starts_with(sign == "+" ? "POSITIVE" : "NEGATIVE"));
    }

    bool fits_flag(const Json& event, const std::string& flag) {
        return row_[flag].empty() || (row_[flag] == "yes") == event.value("is-" + flag, false);
    }

    bool fits_event(const Json& event) {
        if (!fits_type(event)) return false;
        const bool is_regulation = event["type"] == "regulation";
        const auto& inner = is_regulation ? frames_.at(event["arguments"][0]["arg"]) : event;
        auto themes = names(inner, {"theme", "controlled", "substrate"});
        if (is_regulation) append(themes, names(inner, {"controller"}));
        return (row_["controlled_type"].empty() ||
                name_key(row_["controlled_type"]) == type_of(inner)) &&
               holds_all(row_["controller"], names(event, {"controller"})) &&
               holds_all(row_["theme"], themes) &&
               holds_all(row_["site"], names(inner, {"site"})) &&
               holds_all(row_["location"], names(inner, {"source", "destination"})) &&
               fits_flag(event, "negated") && fits_flag(event, "hypothesis");
    }

    Record row_;
    std::map<std::string, Json> frames_;
};

std::string_view kind_of(std::string_view type, bool by_sign) {
    if (by_sign && type == "IncreaseAmount") return "Activation";
    return by_sign && type == "DecreaseAmount" ? "Inhibition" : type;
}

/// Agents count by their words or by their standard names.
bool repeats(const Statement& statement, Record row, bool by_sign) {
    if (kind_of(type_name(statement), by_sign) != kind_of(row["statement_type"], by_sign)) {
        return false;
    }
    std::vector<Agent> agents;
    for_each_agent(statement, [&](const Agent& agent) { agents.push_back(agent); });
    const auto is = [&](const Agent& agent, bool is_first) {
        const auto wanted = name_key(row[is_first ? "agent_a_text" : "agent_b_text"]);
        const auto text = name_key(id_in(agent.references, "TEXT"));
        return row["statement"].find((is_first ? "(" : ", ") + agent.name + '(') !=
                   std::string::npos ||
               (!wanted.empty() &&
                (text.find(wanted) != std::string::npos || wanted.find(text) != std::string::npos));
    };
    if (agents.size() == 1) return is(agents[0], true);
    return (is(agents[0], true) && is(agents[1], false)) ||
           (statement.type == StatementType::complex && is(agents[1], true) &&
            is(agents[0], false));
}

}  // namespace

Arguments reading_resources() {
    return {"--resources", reference("assembly"), "--resources", reference("reading")};
}

SentenceScores score_test_sentences() {
    const Scratch scratch;
    SentenceScores scores;
    for (auto& row : read_cases("sentences.tsv", "fries", scratch)) {
        const auto matches = Expectation(row, scratch / "out").matches();
        if (row["expect"] == "count") {
            scores.counts.add(std::to_string(matches) == row["count"]);
        } else {
            scores.expectations.add((matches > 0) == (row["expect"] == "present"));
        }
    }
    return scores;
}

JudgedScores score_judged_sentences(bool by_sign) {
    const Scratch scratch;
    auto rows = read_cases("judged_sentences.tsv", "indra", scratch);
    const auto lines = file_at(scratch / "out/statements.jsonl").bytes;
    const auto statements = mapped(split(lines, "\n"), parse_statement);
    JudgedScores scores;
    for (auto& row : rows) {
        (row["correct"] == "1" ? scores.right_kept : scores.wrong_repeated)
            .add(std::ranges::any_of(statements, [&](const Statement& statement) {
                return paper_of(statement.evidence.at(0)) == row["case"] &&
                       repeats(statement, row, by_sign);
            }));
    }
    return scores;
}

}  // namespace tutti::testing
