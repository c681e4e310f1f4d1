#include "output/report/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

std::string length(double value) {
    return fmt::format("{:.1f}", value);
}

std::string listed(std::span<const Point> points) {
    std::string list;
    for (const auto [x, y] : points) list += fmt::format("{:.1f},{:.1f} ", x, y);
    return list;
}

std::string code_of(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

void apply(const Paint& paint, Markup shape) {
    shape.set("fill", paint.fill ? code_of(*paint.fill) : "none");
    if (paint.stroke) {
        shape.set("stroke", code_of(*paint.stroke));
        shape.set("stroke-width", length(paint.width));
    }
    if (paint.dashed) shape.set("stroke-dasharray", "5 3");
    if (paint.opacity < 1) shape.set("opacity", length(paint.opacity));
    if (!paint.tip.empty()) shape.say("title", paint.tip);
}

}  // namespace

Colour Colour::tint(double strength) const {
    const auto mix = [&](int channel) {
        return static_cast<std::uint8_t>(std::lround(255 - strength * (255 - channel)));
    };
    return {mix(red), mix(green), mix(blue)};
}

double text_width(std::string_view words, double size) {
    double width = 0;
    for (const char byte : words) {
        const bool continues_character = (byte & 0xc0) == 0x80;
        if (!continues_character) width += byte >= 'A' && byte <= 'Z' ? 0.72 : 0.56;
    }
    return width * size;
}

double widest(std::span<const std::string> labels, double size) {
    double most = 0;
    for (const auto& label : labels) most = std::max(most, text_width(label, size));
    return most;
}

Svg::Svg(Point size)
    : size_(size),
      root_(Markup(*document_)
                .add("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                             {"width", length(size.x)},
                             {"height", length(size.y)},
                             {"viewBox", fmt::format("0 0 {:.1f} {:.1f}", size.x, size.y)},
                             {"font-family", "Helvetica, Arial, sans-serif"}})) {
    box({}, size, {white});
}

void Svg::box(Point corner, Point size, const Paint& paint, double corner_radius) {
    const auto shape = root_.add("rect", {{"x", length(corner.x)},
                                          {"y", length(corner.y)},
                                          {"width", length(size.x)},
                                          {"height", length(size.y)}});
    if (corner_radius > 0) shape.set("rx", length(corner_radius));
    apply(paint, shape);
}

void Svg::circle(Point centre, double radius, const Paint& paint) {
    apply(paint,
          root_.add("circle",
                    {{"cx", length(centre.x)}, {"cy", length(centre.y)}, {"r", length(radius)}}));
}

void Svg::polygon(const std::vector<Point>& outline, const Paint& paint) {
    apply(paint, root_.add("polygon", {{"points", listed(outline)}}));
}

void Svg::line(const std::vector<Point>& points, const Paint& paint) {
    apply(paint, root_.add("polyline", {{"points", listed(points)}}));
}

void Svg::curve(std::span<const Point> points, const Paint& paint) {
    apply(paint, root_.add("path", {{"d", fmt::format("M{}C{}", listed(points.first(1)),
                                                      listed(points.subspan(1)))}}));
}

void Svg::text(Point at, std::string_view words, TextStyle style) {
    constexpr std::array anchors{"start", "middle", "end"};
    const auto label = root_.say(
        "text", words,
        {{"transform", fmt::format("translate({:.1f} {:.1f}) rotate({})", at.x, at.y, style.angle)},
         {"y", length(0.35 * style.size)},
         {"text-anchor", anchors.at(static_cast<std::size_t>(style.anchor))},
         {"font-size", length(style.size)}});
    if (style.bold) label.set("font-weight", "bold");
}

void Svg::place(Point corner, const Svg& part) {
    const auto copy = root_.add_copy(part.root_);
    copy.set("x", length(corner.x));
    copy.set("y", length(corner.y));
}

Svg flowed(std::span<const Svg> parts, double width) {
    Point next;
    Point extent;
    const auto corners = mapped(parts, [&](const Svg& part) {
        if (next.x + part.size().x > width) next = {0, extent.y};
        const auto corner = next;
        next.x += part.size().x;
        extent = {std::max(extent.x, next.x), std::max(extent.y, corner.y + part.size().y)};
        return corner;
    });
    Svg whole(extent);
    for (std::size_t i = 0; i < parts.size(); ++i) whole.place(corners[i], parts[i]);
    return whole;
}

Svg legend(const std::vector<LegendEntry>& entries, double width) {
    return flowed(mapped(entries,
                         [](const LegendEntry& entry) {
                             Svg svg({text_width(entry.label) + 50, 24});
                             if (entry.paint.fill) {
                                 svg.box({18, 6}, {12, 12}, entry.paint);
                             } else {
                                 svg.line({{8, 12}, {30, 12}}, entry.paint);
                             }
                             svg.text({36, 12}, entry.label);
                             return svg;
                         }),
                  width);
}

}  // namespace tutti
