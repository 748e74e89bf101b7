#include "ui/explain/explain_overlay.h"

#include "render/lights/outline.h"
#include "render/lights/traits.h"
#include "render/scene/subject.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

#include <QLocale>

namespace lampwright {
namespace {

constexpr double explainedArrowPixels = 84;
constexpr size_t mostExplainedLines = 8;
constexpr QColor mirroredColor{0xe0, 0x8a, 0xe8};

class ExplanationDrawing {
public:
    ExplanationDrawing(Overlay& overlay, const ToolContext& context, const Explanation& explanation)
        : m_overlay(overlay),
          m_context(context),
          m_at(explanation),
          m_length(explainedArrowPixels * context.pixelSizeAt(explanation.position))
    {
    }

    void drawPoint()
    {
        drawVector(m_at.normal, "N", theme::axisY);
        // V points at the eye, so it can only be seen end on.
        if (const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(m_at.position)) {
            m_overlay.ring(*pixel, 7, {theme::axisZ, 2});
            m_overlay.disc(*pixel, 2.5, theme::axisZ);
            m_overlay.label(*pixel + dvec2(0, 11), "V, towards you", theme::axisZ, Qt::AlignHCenter | Qt::AlignTop);
        }
    }

    void drawLine(const LightAccount& account, double opacity)
    {
        const Stroke stroke{faded(theme::accent, opacity), 1.25, opacity == 1};
        const dvec3 end = account.way.source.value_or(m_at.position + 4 * m_length * account.way.toLight);
        if (account.emitter.sky())
            return;
        if (account.blocker)
            m_overlay.dashes(m_at.position, end, stroke);
        else
            m_overlay.stroke(Path{m_at.position, end}, stroke);
    }

    void drawLight(const LightAccount& account)
    {
        drawLine(account, 1);
        if (account.blocker)
            drawBlocker(*account.blocker);
        if (account.emitter.sky())
            return;
        const LightTraits traits = traitsOf(account.light);
        if (!traits.hasPosition)
            drawParallels(account.way.toLight);
        if (traits.hasSize)
            drawFace(account, traits);
        if (account.way.angle)
            drawCone(account);
        drawVector(account.way.toLight, "L", theme::accent);
        drawVector(reflect(-account.way.toLight, m_at.normal), "R", mirroredColor);
    }

private:
    void name(const dvec3& point, const QString& text, const QColor& color, const dvec2& offset = {0, -14})
    {
        if (const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(point))
            m_overlay.label(*pixel + offset, text, color);
    }

    void drawVector(const dvec3& direction, const QString& letter, const QColor& color)
    {
        m_overlay.arrow(m_at.position, m_at.position + m_length * direction, {color, 2.25});
        name(m_at.position + 1.17 * m_length * direction, letter, color, dvec2(0));
    }

    void drawBlocker(const Pick& blocker)
    {
        const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(blocker.position);
        if (!pixel)
            return;
        for (const dvec2& arm : {dvec2(6, 6), dvec2(6, -6)})
            m_overlay.stroke(std::vector{*pixel - arm, *pixel + arm}, {theme::warning, 2.5});
        const QString object = objectName(m_context.scene, blocker.object);
        name(blocker.position, "Blocked by " + (object.isEmpty() ? "a room" : object), theme::warning, {0, -20});
    }

    void drawParallels(const dvec3& toLight)
    {
        const dvec3 side = aimOf(toLight, cross(toLight, m_at.toEye)).across;
        const dvec3 middle = m_at.position + 2.2 * m_length * toLight;
        for (const double step : {-1.0, -0.5, 0.5, 1.0}) {
            const dvec3 end = middle + step * m_length * side;
            m_overlay.arrow(end + 0.9 * m_length * toLight, end, {faded(theme::accent, 0.75), 1.25});
        }
        name(middle + 1.15 * m_length * toLight, "One direction everywhere", theme::accent, dvec2(0));
    }

    void drawFace(const LightAccount& account, const LightTraits& traits)
    {
        const Emitter& emitter = account.emitter;
        const Path outline = outlineOf(emitter, m_context.towardsEye(emitter.position));
        m_overlay.fill(outline, faded(theme::accent, 0.14));
        if (!traits.shinesAllRound) {
            const dvec3 tip = emitter.position + 0.55 * m_length * emitter.aim.direction;
            m_overlay.arrow(emitter.position, tip, {theme::text, 1.5});
            name(tip, "Front", theme::text, {0, 13});
        }
        const dvec3 source = account.way.source.value_or(emitter.position);
        if (const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(source); pixel && !account.way.isSummed) {
            m_overlay.disc(*pixel, 4.5, theme::accent);
            name(source, "Closest point", theme::accent, {0, -17});
        }
    }

    void drawCone(const LightAccount& account)
    {
        const dvec3 apex = account.way.source.value_or(account.emitter.position);
        const double reach = distance(apex, m_at.position);
        const double angle = account.way.angle.value_or(0);
        const double limit = account.way.limit;
        const Aim plane = aimOf(account.emitter.aim.direction, -account.way.toLight);
        const dvec3 middle = apex + reach * std::cos(limit) * plane.direction;
        const double radius = reach * std::sin(limit);
        const Stroke faint{faded(theme::text, 0.6), 1};
        m_overlay.stroke(arcPath(middle, radius * plane.across, radius * plane.up), faint);
        for (const double side : {-1, 1})
            m_overlay.stroke(Path{apex, middle + side * radius * plane.across}, faint);
        m_overlay.dashes(apex, apex + reach * plane.direction, faint);

        const QColor color = angle < limit ? theme::good : theme::warning;
        const Path arc = arcPath(apex, 0.4 * reach * plane.direction, 0.4 * reach * plane.across, angle);
        m_overlay.stroke(arc, {color, 2.25});
        name(arc[arc.size() / 2],
             QString("%L1° %2 %L3°")
                 .arg(glm::degrees(angle), 0, 'f', 1)
                 .arg(angle < limit ? "<" : "≥")
                 .arg(glm::degrees(limit), 0, 'f', 1),
             color, {0, 15});
    }

    Overlay& m_overlay;
    const ToolContext& m_context;
    const Explanation& m_at;
    double m_length; ///< Of a unit vector, in metres.
};

} // namespace

void drawExplanation(Overlay& overlay, const ToolContext& context, const Explanation& explanation,
                     const LightAccount* chosen)
{
    ExplanationDrawing drawing(overlay, context, explanation);
    for (const LightAccount& account : explanation.lights | std::views::take(mostExplainedLines))
        if (&account != chosen && account.directLux > 0)
            drawing.drawLine(account, 0.4);
    if (chosen)
        drawing.drawLight(*chosen);
    drawing.drawPoint();
}

} // namespace lampwright
