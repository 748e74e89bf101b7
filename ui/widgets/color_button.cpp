#include "ui/widgets/color_button.h"

#include "render/scene/color.h"
#include "render/scene/rounding.h"
#include "ui/theme.h"

#include <QColorDialog>
#include <QPainter>

#include <glm/gtc/color_space.hpp>

namespace lampwright {
namespace {

dvec3 linearFromSwatch(const QColor& color)
{
    const dvec3 linear = convertSRGBToLinear(dvec3(color.red(), color.green(), color.blue()) / 255.0);
    return {roundedToDigits(linear.r, 4), roundedToDigits(linear.g, 4), roundedToDigits(linear.b, 4)};
}

} // namespace

QColor swatchColor(const Value& value)
{
    const auto* linear = std::get_if<dvec3>(&value);
    return linear ? screenColorOf(*linear) : QColor();
}

ColorButton::ColorButton(Document& document, const Binding& binding) : m_document(document), m_binding(binding)
{
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(this, &QAbstractButton::clicked, this, [this] { pickColor(*window(), m_document, m_binding); });
}

void ColorButton::refresh()
{
    const QColor color = swatchColor(m_binding.commonValue(m_document.scene()).value_or(Value()));
    if (std::exchange(m_color, color) != color)
        update();
}

void ColorButton::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? theme::accent : theme::outline);
    painter.setBrush(m_color.isValid() ? QBrush(m_color) : QBrush(theme::mutedText, Qt::BDiagPattern));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

void pickColor(QWidget& window, Document& document, const Binding& binding)
{
    const QColor initial = swatchColor(binding.get(document.scene(), 0));
    const bool wasMixed = !binding.commonValue(document.scene());
    QColorDialog dialog(&window);
    dialog.setWindowTitle(binding.info.label);
    // Not every platform's own dialog reports colours while they are being picked.
    dialog.setOption(QColorDialog::DontUseNativeDialog);
    dialog.setCurrentColor(initial);
    QObject::connect(&dialog, &QColorDialog::currentColorChanged, [&](const QColor& color) {
        // The swatch has 8 bits, so going back to it restores the exact values instead.
        if (color.rgb() == initial.rgb() && !wasMixed)
            document.preview([](Scene&) {});
        else
            document.preview(binding.editFor([&](size_t) { return linearFromSwatch(color); }));
    });

    // Over the panel, so that the picture stays in sight.
    const QSize size = dialog.sizeHint();
    const QRect frame = window.geometry();
    dialog.move(frame.right() - size.width() - 8, frame.bottom() - size.height() - 40);

    document.beginGesture(binding.undoText());
    document.endGesture(dialog.exec() == QDialog::Accepted);
}

} // namespace lampwright
