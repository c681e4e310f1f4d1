#include "base/core/input_notes.hpp"

#include <algorithm>
#include <utility>

namespace tutti {

void InputNotes::add(const Place& place, std::string_view message) {
    add(InputError(place, message).what());
}

void InputNotes::add(std::string note) {
    const std::lock_guard lock(mutex_);
    if (std::ranges::find(notes_, note) == notes_.end()) notes_.push_back(std::move(note));
}

std::vector<std::string> InputNotes::all() const {
    const std::lock_guard lock(mutex_);
    return notes_;
}

}  // namespace tutti
