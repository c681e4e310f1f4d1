#include "knowledge/io/event_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/dates.hpp"
#include "base/table/landmarks.hpp"
#include "base/table/table.hpp"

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

/// Both ends of an event, and its sign.
constexpr std::size_t least_landmarks = 3;

std::vector<Headers> landmarks() {
    return {regulator_headers().name,
            regulated_headers().name,
            sign_headers(),
            element_headers().name,
            signed_regulator_headers(Sign::positive).name,
            signed_regulator_headers(Sign::negative).name};
}

/// BioRECIPE's columns that describe an event and have no part in its use.
Headers descriptive_headers() {
    return {"Regulator Subtype",
            "Regulator HGNC Symbol",
            "Regulator HGNC ID",
            "Regulator Database",
            "Regulated Subtype",
            "Regulated HGNC Symbol",
            "Regulated HGNC ID",
            "Regulated Database",
            "Database Name",
            "Cell Type",
            "Tissue Type",
            "Organism",
            "Notes",
            "Note",
            "Comment",
            "Comments"};
}

/// Whether a spreadsheet has put something else in the place of what was typed.
bool is_spoilt(std::string_view cell) {
    return is_spreadsheet_error(cell) || is_spreadsheet_date(cell);
}

/// Why a name cannot be used, if a spreadsheet has spoilt it.
std::optional<std::string> fault_in_name(std::string_view name) {
    if (is_spreadsheet_error(name)) return excerpt(name) + " is an error of the spreadsheet";
    if (name.find("E+") != std::string_view::npos && parse_number(name)) {
        return excerpt(name) +
               " is a number, which spreadsheets make of clones such as 2310009E13; restore the "
               "name";
    }
    // A date that has lost its format is a count of days; these are the years 2000 to 2036.
    const auto days = name.size() == 5 ? parse_count(name).value_or(0) : 0;
    if (!is_spreadsheet_date(name) && (days < 36'526 || days > 50'000)) return std::nullopt;
    return excerpt(name) +
           " is a date, which spreadsheets make of genes such as SEPT2; restore the name";
}

bool is_blank_score(std::string_view text) {
    return !is_spreadsheet_error(text) && (means_nothing(text) || is_one_of(text, {"NA", "-"}));
}

std::optional<double> parse_score(std::string_view text) {
    const bool is_percentage = text.ends_with('%');
    const auto number = parse_number(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
    if (!number || *number < 0) return std::nullopt;
    return is_percentage ? *number / 100 : *number;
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
        const auto name = table_.cell(row, name_);
        return {is_spoilt(name) ? std::string(name) : text(row, name_), text(row, type_),
                text(row, id_), keys_in({text(row, compartment_), text(row, compartment_id_)})};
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
        return std::string(means_nothing(cell) || is_spoilt(cell) ? "" : cell);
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
    EventReader(const Table& table, const std::function<void(EventRow&&)>& take)
        : take_(take), table_(table) {}

    std::vector<SkippedEvent> read() {
        if (table_.find(signed_regulator_headers(Sign::positive).name)) {
            read_element_centred();
        } else {
            read_interactions();
        }
        table_.note_unused_columns(descriptive_headers());
        note_error_cells();
        return std::move(skipped_);
    }

private:
    std::string_view text(std::size_t row, Table::Column column) const {
        const auto cell = table_.cell(row, column);
        return is_spreadsheet_error(cell) ? std::string_view{} : cell;
    }

    void note_error_cells() const {
        std::size_t count = 0;
        Place first;
        for (const auto row : table_.data_rows()) {
            const auto& cells = table_.sheet().rows[row];
            for (std::size_t column = 0; column < cells.size(); ++column) {
                if (is_spreadsheet_error(cells[column]) && count++ == 0) {
                    first = table_.place(row, column);
                }
            }
        }
        if (count == 0) return;
        table_.note(first,
                    fmt::format("{} an error of the spreadsheet and went unused; this is the first",
                                counted(count, "cell shows", "cells show")));
    }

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
        for (const auto* entity : {&regulator, &regulated}) {
            if (auto fault = fault_in_name(entity->name)) return skip(std::move(*fault));
        }
        if (name_key(regulator.name).empty()) return skip("no regulator name");
        if (name_key(regulated.name).empty()) return skip("no regulated name");
        if (!sign) {
            return skip(sign_text.empty() ? "no sign" : "unknown sign " + excerpt(sign_text));
        }
        if (is_one_of(table_.cell(row, negated_), {"true", "yes", "y", "1", "x"})) {
            return skip("negated");
        }
        const auto score_text = table_.cell(row, score_);
        const auto score = parse_score(score_text);
        if (!score && !is_blank_score(score_text)) {
            return skip(fmt::format("the score {} is no number of 0 or more", excerpt(score_text)));
        }
        take_({{regulator, regulated, *sign, paper_ids(text(row, papers_)),
                sentences_in(text(row, sentences_)), score,
                is_one_of(text(row, connection_), {"d", "direct", "true"}),
                keys_in({text(row, cell_line_)})},
               row + 1,
               text(row, mechanism_),
               text(row, site_),
               text(row, source_)});
    }

    const std::function<void(EventRow&&)>& take_;
    const Table& table_;
    Table::Column negated_ = table_.find({"Negated", "Negation", "Is Negated"});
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
    const Table first(file, landmarks(), Table::OtherSheets::for_caller);
    auto skipped = EventReader(first, take).read();
    // Lists often come with a sheet for each reader or each query.
    std::vector<const Sheet*> read;
    for (const auto& table : first.further_tables(landmarks(), least_landmarks)) {
        append(skipped, EventReader(table, take).read());
        read.push_back(&table.sheet());
    }
    first.note_unread_sheets(read);
    return skipped;
}

bool holds_events(const Sheet& sheet) {
    return landmarks_in(sheet, landmarks()) >= least_landmarks;
}

Model model_of_edges(const std::vector<Event>& events) {
    Model model;
    std::map<std::string, ElementId> ids;
    const auto id_of = [&](const Entity& entity) {
        const auto [entry, is_new] = ids.try_emplace(gene_key(entity.name), model.size());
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
