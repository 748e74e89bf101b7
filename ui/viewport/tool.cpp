#include "ui/viewport/tool.h"

#include "ui/theme.h"

namespace lampwright {

EditDrag::EditDrag(const ToolContext& context, QString undoText, DragRule rule)
    : m_context(context), m_undoText(std::move(undoText)), m_rule(std::move(rule)), m_startFoci(context.foci)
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
    m_context.foci = m_startFoci;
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

QString lengthText(double metres)
{
    const bool isSmall = metres != 0 && std::abs(metres) < 0.1;
    return isSmall ? QString("%L1 mm").arg(1000 * metres, 0, 'f', 1) : QString("%L1 m").arg(metres, 0, 'f', 2);
}

} // namespace lampwright
