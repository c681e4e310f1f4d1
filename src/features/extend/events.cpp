#include "features/extend/events.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "features/common/statement_inputs.hpp"
#include "knowledge/edges.hpp"
#include "knowledge/io/event_file.hpp"

namespace tutti {
namespace {

void add_list(EventList& list, const EventList& more) {
    append(list.events, more.events);
    append(list.skipped, more.skipped);
}

void add_statement(EventList& list, Statement& statement, const Place& place) {
    ensure_belief(statement);
    auto events = events_of(statement);
    if (events.empty()) {
        list.skipped.push_back(
            {place, statement.subject ? statement.subject->name : "",
             joined(mapped(statement.objects, [](const Agent& agent) { return agent.name; }), ", "),
             is_denied(statement) ? "negated"
                                  : fmt::format("{} gives no signed edge", type_name(statement))});
    }
    std::ranges::move(events, std::back_inserter(list.events));
}

void add_block(EventList& list, const StatementBlock& block, const Ontology& ontology,
               const std::shared_ptr<InputNotes>& notes) {
    // A list says more of its entities than statements would keep.
    if (block.format == StatementFormat::event_list) {
        return add_list(list, read_events({block.file, block.text, block.encoding, notes}));
    }
    parse_block(block, ontology,
                {[&](Statement&& statement, std::size_t line) {
                     add_statement(list, statement, {block.file, line});
                 },
                 [&](std::size_t line, std::string reason) {
                     list.skipped.push_back({{block.file, line}, "", "", std::move(reason)});
                 },
                 notes});
}

}  // namespace

EventList load_events(const ExtendOptions& arguments, const Ontology& ontology, Inputs& inputs) {
    const auto key = fmt::format("events {} in {} with {}", joined(arguments.events, "\n"),
                                 inputs.encoding, joined(arguments.resources, "\n"));
    auto all = *inputs.shared<EventList>(key, [&] {
        auto list = std::make_shared<EventList>();
        for (const auto& group : statement_files(inputs, "events", arguments.events)) {
            cut_into_blocks(
                group,
                [&](const StatementBlock& block) {
                    add_block(*list, block, ontology, inputs.notes);
                },
                inputs.encoding);
        }
        return list;
    });
    const auto doubted = std::erase_if(all.events, [&](const Event& event) {
        return event.score.value_or(1) < arguments.min_belief;
    });
    if (doubted > 0) {
        inputs.notes->add({"--min-belief"}, "left out " + counted(doubted, "event"));
    }
    if (arguments.swap_events) reverse_events(all.events);
    return all;
}

}  // namespace tutti
