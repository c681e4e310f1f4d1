#pragma once

#include <initializer_list>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace tutti {

/// An element of HTML or SVG. All text goes in through the XML library, and so stays text.
class Markup {
public:
    using Attributes = std::initializer_list<std::pair<const char*, std::string_view>>;

    explicit Markup(pugi::xml_node node = {}) : node_(node) {}

    Markup add(const char* tag, Attributes attributes = {}) const;
    /// A child that holds `words`.
    Markup say(const char* tag, std::string_view words, Attributes attributes = {}) const;
    Markup add_copy(Markup other) const;

    void write(std::string_view words) const;
    void set(const char* attribute, std::string_view value) const;

    std::string bytes() const;

private:
    pugi::xml_node node_;
};

}  // namespace tutti
