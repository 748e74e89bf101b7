#include "ui/viewport/overlay/legend.h"

#include "render/scene/formulas.h"
#include "ui/theme.h"
#include "ui/widgets/number_text.h"

#include <QGuiApplication>
#include <QPainter>

namespace lampwright {
namespace {

constexpr QSize legendSize(84, 232);
constexpr int legendMargin = 10;

QImage legendImage(const Display& display, bool bounced, double pixelRatio)
{
    QImage image(legendSize * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(theme::well, 0.85));
    painter.drawRoundedRect(QRect({}, legendSize), 5, 5);

    const QRectF bar(10, 48, 14, legendSize.height() - 60);
    QLinearGradient ramp(bar.bottomLeft(), bar.topLeft());
    constexpr int stops = 30;
    for (int stop = 0; stop <= stops; ++stop) {
        const float place = static_cast<float>(stop) / stops;
        const vec3 color = glsl::falseColorRamp(place);
        ramp.setColorAt(place, QColor::fromRgbF(color.r, color.g, color.b));
    }
    painter.fillRect(bar, ramp);

    QFont font = QGuiApplication::font();
    font.setPixelSize(11);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    painter.setPen(theme::mutedText);
    painter.drawText(10, 33, bounced ? "with bounce" : "direct only");
    painter.setPen(theme::text);
    painter.drawText(10, 18, display.view == View::Lux ? "lux" : "cd/m²");
    const int topDecade = static_cast<int>(std::ceil(std::log10(display.scale.top)));
    for (int decade = topDecade - static_cast<int>(display.scale.decades) - 1; decade <= topDecade; ++decade) {
        for (const double digit : {1, 2, 5}) {
            const double value = digit * std::pow(10.0, decade);
            const double down = std::log10(display.scale.top / value) / display.scale.decades;
            if (down < -1e-6 || down > 1 + 1e-6)
                continue;
            const QPointF tick(bar.right(), bar.top() + down * bar.height());
            painter.drawLine(tick, tick + QPointF(3, 0));
            painter.drawText(tick + QPointF(7, 4), numberText(value));
        }
    }
    return image;
}

} // namespace

void Legend::draw(Overlay& overlay, const Display& display, bool bounced)
{
    if (display.view == View::Lit)
        return;
    const Look look{display.view, display.scale, bounced, overlay.pixelRatio()};
    if (std::exchange(m_look, look) != look)
        m_image = legendImage(display, bounced, overlay.pixelRatio());
    overlay.image(overlay.projection().size - dvec2(legendSize.width(), legendSize.height()) - 1.0 * legendMargin,
                  m_image);
}

QImage withLegend(const Picture& picture, const Display& display, bool bounced)
{
    QImage image = displayed(picture, display);
    QImage legend = legendImage(display, bounced, std::max(1.0, image.height() / 720.0));
    legend.setDevicePixelRatio(1);
    QPainter(&image).drawImage(image.width() - legend.width() - legendMargin,
                               image.height() - legend.height() - legendMargin, legend);
    return image;
}

} // namespace lampwright
