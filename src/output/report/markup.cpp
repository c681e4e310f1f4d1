#include "output/report/markup.hpp"

#include <sstream>

#include "base/core/text.hpp"

namespace tutti {

Markup Markup::add(const char* tag, Attributes attributes) const {
    const Markup child(pugi::xml_node(node_).append_child(tag));
    for (const auto& [name, value] : attributes) child.set(name, value);
    return child;
}

Markup Markup::say(const char* tag, std::string_view words, Attributes attributes) const {
    const auto child = add(tag, attributes);
    child.write(words);
    return child;
}

Markup Markup::add_copy(Markup other) const {
    return Markup(pugi::xml_node(node_).append_copy(other.node_));
}

void Markup::write(std::string_view words) const {
    if (words.empty()) return;
    pugi::xml_node(node_).append_child(pugi::node_pcdata).set_value(on_one_line(words).c_str());
}

void Markup::set(const char* attribute, std::string_view value) const {
    pugi::xml_node(node_).append_attribute(attribute) = on_one_line(value).c_str();
}

std::string Markup::bytes() const {
    std::ostringstream text;
    // HTML would take <td/> for a cell that is never closed.
    node_.print(text, "", pugi::format_raw | pugi::format_no_empty_element_tags);
    return std::move(text).str();
}

}  // namespace tutti
