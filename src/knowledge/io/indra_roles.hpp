#pragma once

#include <string_view>

#include "knowledge/statement.hpp"

namespace tutti {

/// The keys under which INDRA's JSON holds the parts of one type of statement; empty if it has
/// none.
struct Roles {
    std::string_view subject{};
    std::string_view object{};
    bool needs_subject = false;
    bool has_site = false;
    std::string_view activity{};
    std::string_view is_active{};
};

constexpr Roles roles_of(StatementType type) {
    switch (type) {
        using enum StatementType;
        case modification:
        case demodification:
            return {.subject = "enz", .object = "sub", .has_site = true};
        case autophosphorylation:
        case transphosphorylation:
            return {.object = "enz", .has_site = true};
        case activation:
        case gtp_activation:
        case inhibition:
            return {.subject = "subj",
                    .object = "obj",
                    .needs_subject = true,
                    .activity = "obj_activity"};
        case increase_amount:
        case decrease_amount:
        case regulate_amount:
            return {"subj", "obj"};
        case complex:
            return {.object = "members"};
        case gef:
            return {"gef", "ras", true};
        case gap:
            return {"gap", "ras", true};
        case translocation:
            return {.object = "agent"};
        case active_form:
            return {.object = "agent", .activity = "activity", .is_active = "is_active"};
        case has_activity:
            return {.object = "agent", .activity = "activity", .is_active = "has_activity"};
        case conversion:
            return {"subj", "obj_from"};
    }
    return {};
}

constexpr bool has_list_of_objects(StatementType type) {
    return type == StatementType::complex || type == StatementType::conversion;
}

}  // namespace tutti
