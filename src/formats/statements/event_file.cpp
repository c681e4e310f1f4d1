#include "tutti/formats/event_file.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>

#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/table.hpp"

namespace tutti {
namespace {

struct EntityHeaders {
    Headers name, type, id, compartment, compartment_id;
};

EntityHeaders regulator_headers() {
    // In the snake-case layout ID1 holds the id, and regulator_id something else.
    return {{"Regulator Name", "Regulator"},
            {"Regulator Type", "element_type1"},
            {"ID1", "Regulator ID", "Regulator IDRegulator Compartment"},
            {"Regulator Compartment", "Regulator Location", "location1"},
            {"Regulator Compartment ID", "Regulator Location ID"}};
}

EntityHeaders regulated_headers() {
    return {{"Regulated Name", "Regulated", "Target"},
            {"Regulated Type", "element_type2"},
            {"ID2", "Regulated ID"},
            {"Regulated Compartment", "Regulated Location", "location2"},
            {"Regulated Compartment ID", "Regulated Location ID"}};
}

Headers sign_headers() {
    return {"Sign", "interaction"};
}

// The element-centred layout has no sign, but a group of columns for each kind of regulator.

EntityHeaders element_headers() {
    return {{"Element Name"},
            {"Element Type"},
            {"Element ID", "Element Identifier"},
            {"Location"},
            {"Location ID", "Location Identifier"}};
}

EntityHeaders signed_regulator_headers(Sign sign) {
    if (sign == Sign::positive) {
        return {{"Positive Reg Name", "PosReg Name"},
                {"Positive Reg Type", "PosReg Type"},
                {"Positive Reg ID", "PosReg ID"},
                {"Positive Reg Location", "PosReg Location"},
                {"Positive Reg Location ID", "PosReg Location ID"}};
    }
    return {{"Negative Reg Name", "NegReg Name"},
            {"Negative Reg Type", "NegReg Type"},
            {"Negative Reg ID", "NegReg ID"},
            {"Negative Reg Location", "NegReg Location"},
            {"Negative Reg Location ID", "NegReg Location ID"}};
}

class EntityColumns {
public:
    EntityColumns(const Table& table, const EntityHeaders& headers)
        : table_(table),
          name_(table.require(headers.name)),
          type_(table.find(headers.type)),
          id_(table.find(headers.id)),
          compartment_(table.find(headers.compartment)),
          compartment_id_(table.find(headers.compartment_id)) {}

    Entity at(std::size_t row) const {
        return {text(row, name_), text(row, type_), text(row, id_),
                keys_in({text(row, compartment_), text(row, compartment_id_)})};
    }

    /// Where every row has this end, "none" and "unknown" are a reader's words for it, and a model
    /// may have an element of such a name.
    Entity as_written(std::size_t row) const {
        auto entity = at(row);
        if (const auto name = table_.cell(row, name_); is_one_of(name, {"none", "unknown"})) {
            entity.name = name;
        }
        return entity;
    }

private:
    std::string text(std::size_t row, Table::Column column) const {
        const auto cell = table_.cell(row, column);
        return std::string(means_nothing(cell) ? "" : cell);
    }

    const Table& table_;
    Table::Column name_, type_, id_, compartment_, compartment_id_;
};

std::optional<Sign> parse_sign(std::string_view text) {
    if (text == "+") return Sign::positive;
    if (is_one_of(text, {"-", "−", "–"})) return Sign::negative;
    const auto word = name_key(text);
    if (is_one_of(word, {"positive", "positve", "increase", "increases", "activate", "activates",
                         "activation"})) {
        return Sign::positive;
    }
    if (is_one_of(word,
                  {"negative", "decrease", "decreases", "inhibit", "inhibits", "inhibition"})) {
        return Sign::negative;
    }
    return std::nullopt;
}

std::vector<std::string> sentences_in(std::string_view cell) {
    constexpr std::string_view separator = "++++";
    std::vector<std::string> sentences;
    while (!means_nothing(cell)) {
        const auto end = std::min(cell.find(separator), cell.size());
        sentences.emplace_back(trim(cell.substr(0, end)));
        cell.remove_prefix(std::min(end + separator.size(), cell.size()));
    }
    return sentences;
}

class EventReader {
public:
    EventReader(const InputFile& file, const std::function<void(EventRow&&)>& take)
        : take_(take),
          table_(file, {regulator_headers().name, regulated_headers().name, sign_headers(),
                        element_headers().name, signed_regulator_headers(Sign::positive).name,
                        signed_regulator_headers(Sign::negative).name}) {}

    std::vector<SkippedEvent> read() {
        if (table_.find(signed_regulator_headers(Sign::positive).name)) {
            read_element_centred();
        } else {
            read_interactions();
        }
        return std::move(skipped_);
    }

private:
    void read_interactions() {
        const EntityColumns regulator(table_, regulator_headers());
        const EntityColumns regulated(table_, regulated_headers());
        const auto sign = table_.require(sign_headers());
        for (const auto row : table_.data_rows()) {
            add(row, regulator.as_written(row), regulated.as_written(row), table_.cell(row, sign));
        }
    }

    void read_element_centred() {
        const EntityColumns element(table_, element_headers());
        const EntityColumns activators(table_, signed_regulator_headers(Sign::positive));
        const EntityColumns inhibitors(table_, signed_regulator_headers(Sign::negative));
        for (const auto row : table_.data_rows()) {
            const auto activator = activators.at(row);
            const auto inhibitor = inhibitors.at(row);
            if (!activator.name.empty() || inhibitor.name.empty()) {
                add(row, activator, element.at(row), name_of(Sign::positive));
            }
            if (!inhibitor.name.empty()) {
                add(row, inhibitor, element.at(row), name_of(Sign::negative));
            }
        }
    }

    void add(std::size_t row, const Entity& regulator, const Entity& regulated,
             std::string_view sign_text) {
        const auto skip = [&](std::string reason) {
            skipped_.push_back(
                {table_.place(row), regulator.name, regulated.name, std::move(reason)});
        };
        const auto sign = parse_sign(sign_text);
        if (name_key(regulator.name).empty()) return skip("no regulator name");
        if (name_key(regulated.name).empty()) return skip("no regulated name");
        if (!sign) {
            return skip(sign_text.empty() ? "no sign" : "unknown sign " + excerpt(sign_text));
        }
        const auto score = parse_number(table_.cell(row, score_));
        take_({{regulator, regulated, *sign, paper_ids(table_.cell(row, papers_)),
                sentences_in(table_.cell(row, sentences_)), score >= 0.0 ? score : std::nullopt,
                is_one_of(table_.cell(row, connection_), {"d", "direct", "true"}),
                keys_in({table_.cell(row, cell_line_)})},
               row + 1,
               table_.cell(row, mechanism_),
               table_.cell(row, site_),
               table_.cell(row, source_)});
    }

    const std::function<void(EventRow&&)>& take_;
    Table table_;
    Table::Column papers_ = table_.find({"Paper IDs", "Paper ID", "Papers"});
    Table::Column sentences_ = table_.find({"Statements", "Evidence"});
    Table::Column score_ = table_.find({"Belief", "Score"});
    Table::Column connection_ =
        table_.find({"Connection Type", "Interaction Direct (D) or Indirect (I)"});
    Table::Column cell_line_ = table_.find({"Cell Line"});
    Table::Column mechanism_ = table_.find({"Mechanism"});
    Table::Column site_ = table_.find({"Site"});
    Table::Column source_ = table_.find({"Source", "Reader"});
    std::vector<SkippedEvent> skipped_;
};

}  // namespace

EventList read_events(const InputFile& file) {
    EventList list;
    list.skipped =
        read_event_rows(file, [&](EventRow&& row) { list.events.push_back(std::move(row.event)); });
    return list;
}

std::vector<SkippedEvent> read_event_rows(const InputFile& file,
                                          const std::function<void(EventRow&&)>& take) {
    return EventReader(file, take).read();
}

Model model_of_edges(const std::vector<Event>& events) {
    Model model;
    std::map<std::string, ElementId> ids;
    const auto id_of = [&](const Entity& entity) {
        const auto [entry, is_new] = ids.try_emplace(name_key(entity.name), model.size());
        if (is_new) model.elements.push_back({entry->first});
        return entry->second;
    };
    for (const auto& event : events) {
        const Regulator regulator{id_of(event.regulator)};
        const auto target = id_of(event.regulated);
        model.elements[target].rules[event.sign].items.push_back({{regulator}});
    }
    return model;
}

}  // namespace tutti
