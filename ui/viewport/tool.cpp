#include "ui/viewport/tool.h"

#include "render/scene/bearing.h"
#include "ui/theme.h"

#include <QKeyEvent>

namespace lampwright {

bool isDrawingKey(const QKeyEvent& event)
{
    return QList<int>{Qt::Key_Escape, Qt::Key_Return, Qt::Key_Enter, Qt::Key_Backspace}.contains(event.key());
}

EditDrag::EditDrag(const ToolContext& context, QString undoText, DragRule rule)
    : m_context(context), m_undoText(std::move(undoText)), m_rule(std::move(rule)), m_startTargets(context.lastTargets)
{
}

QString EditDrag::move(const Pointer& pointer)
{
    if (std::optional<DragStep> step = m_rule(pointer)) {
        if (!m_step)
            m_context.document.beginGesture(m_undoText);
        m_step = std::move(step);
        m_context.document.preview(m_step->edit);
    }
    return m_step ? m_step->readout : QString();
}

void EditDrag::finish()
{
    if (m_step)
        m_context.document.commitGesture();
}

void EditDrag::cancel()
{
    m_context.lastTargets = m_startTargets;
    if (m_step)
        m_context.document.cancelGesture();
}

void EditDrag::draw(Overlay& overlay) const
{
    if (m_step)
        overlay.stroke(m_step->guide, {faded(theme::text, 0.8), 1});
}

Document::Edit replacing(std::vector<Light> lights)
{
    return [lights = std::move(lights)](Scene& scene) { replaceById(scene.lights, lights); };
}

QString slopeText(const dvec3& direction)
{
    const double elevation = bearingOf(-direction).elevation;
    return QString("%L1° %2").arg(std::abs(elevation), 0, 'f', 1).arg(elevation < 0 ? "from below" : "from above");
}

} // namespace lampwright
