#include "report/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <sstream>

#include "tutti/core/text.hpp"

namespace tutti {
namespace {

void set(pugi::xml_node node, const char* name, const std::string& value) {
    node.append_attribute(name) = value.c_str();
}

void set(pugi::xml_node node, const char* name, double value) {
    set(node, name, fmt::format("{:.1f}", value));
}

void set(pugi::xml_node node, const char* name, Colour colour) {
    set(node, name, fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue));
}

void set(pugi::xml_node node, const char* name, std::span<const Point> points) {
    std::string list;
    for (const auto [x, y] : points) list += fmt::format("{:.1f},{:.1f} ", x, y);
    set(node, name, list);
}

}  // namespace

Colour Colour::tint(double strength) const {
    const auto mix = [&](int channel) {
        return static_cast<std::uint8_t>(std::lround(255 - strength * (255 - channel)));
    };
    return {mix(red), mix(green), mix(blue)};
}

Svg::Svg(double width, double height) : root_(document_.append_child("svg")) {
    set(root_, "xmlns", "http://www.w3.org/2000/svg");
    set(root_, "width", width);
    set(root_, "height", height);
    set(root_, "viewBox", fmt::format("0 0 {:.1f} {:.1f}", width, height));
    set(root_, "font-family", "sans-serif");
    box({0, 0}, {width, height}, grey.tint(0));
}

void Svg::box(Point corner, Point size, Colour fill, std::string_view tip) {
    auto node = root_.append_child("rect");
    set(node, "x", corner.x);
    set(node, "y", corner.y);
    set(node, "width", size.x);
    set(node, "height", size.y);
    set(node, "fill", fill);
    if (!tip.empty()) node.append_child("title").text() = on_one_line(tip).c_str();
}

void Svg::area(std::span<const Point> outline, Colour fill) {
    const auto node = root_.append_child("polygon");
    set(node, "points", outline);
    set(node, "fill", fill);
}

void Svg::line(std::span<const Point> points, Colour stroke) {
    const auto node = root_.append_child("polyline");
    set(node, "points", points);
    set(node, "fill", "none");
    set(node, "stroke", stroke);
    set(node, "stroke-width", 1.5);
}

void Svg::text(Point at, std::string_view words, TextStyle style) {
    constexpr std::array anchors{"start", "middle", "end"};
    auto node = root_.append_child("text");
    set(node, "transform",
        fmt::format("translate({:.1f} {:.1f}) rotate({})", at.x, at.y, style.angle));
    set(node, "text-anchor", anchors.at(static_cast<std::size_t>(style.anchor)));
    set(node, "font-size", style.size);
    node.text() = on_one_line(words).c_str();
}

std::string Svg::bytes() const {
    std::ostringstream xml;
    document_.save(xml, "");
    return xml.str();
}

}  // namespace tutti
