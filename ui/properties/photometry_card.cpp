#include "render/design/hanging.h"
#include "render/scene/rounding.h"
#include "ui/properties/companion.h"
#include "ui/theme.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/polar_style.h"
#include "ui/widgets/small_parts.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace lampwright {
namespace {

class PolarView : public QWidget {
public:
    void setCurves(std::vector<PolarCurve> curves)
    {
        m_curves = std::move(curves);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QFont small = font();
        small.setPixelSize(10);
        painter.setFont(small);
        drawPolarDiagram(painter, rect(), m_curves, themedPolarStyle());
    }

private:
    std::vector<PolarCurve> m_curves;
};

class PhotometryCard : public Companion {
public:
    PhotometryCard(Document& document, const Binding& binding);

    void refresh() override;

private:
    QLabel* m_product = plainLabel({});
    QLabel* m_maker = plainLabel({}, "muted");
    PolarView* m_diagram = new PolarView;
    QLabel* m_figures = plainLabel({});
    std::optional<std::tuple<std::shared_ptr<const Photometry>, double, double>> m_shown;
};

PhotometryCard::PhotometryCard(Document& document, const Binding& binding) : Companion(document, binding)
{
    m_product->setObjectName("photometry.product");
    m_maker->setObjectName("photometry.maker");
    m_figures->setObjectName("photometry.figures");
    m_diagram->setObjectName("photometry.diagram");
    m_diagram->setFixedHeight(150);
    m_figures->setToolTip("Flux, power, efficacy and peak intensity, before dimmer and colour; and the file's own "
                          "colour temperature and rendering.");
    for (QLabel* label : {m_product, m_maker}) {
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    auto* button = new QPushButton("Turn 90°");
    button->setObjectName("photometry.turn");
    button->setToolTip("Turns the distribution about the aim, so that C0 points where C90 did.");
    connect(button, &QPushButton::clicked, this, [this] { editSelectedLights("Turn Photometry", turnPhotometry); });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 3, 0, 0);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_product, 0, 0, 1, 2);
    grid->addWidget(m_maker, 1, 0, 1, 2);
    grid->addWidget(m_diagram, 2, 0, 2, 1);
    grid->addWidget(m_figures, 2, 1, Qt::AlignTop);
    grid->addWidget(button, 3, 1, Qt::AlignBottom);
}

void PhotometryCard::refresh()
{
    const Light* light = activeLight();
    if (!light)
        return;
    const std::shared_ptr<const Photometry>& photometry = light->profile.photometry;
    const double lumens = lumensOf(*light);
    const double watts = wattsOf(*light).value_or(0);
    if (const std::tuple now(photometry, lumens, watts); std::exchange(m_shown, now) == now)
        return;

    constexpr int longestText = 160;
    m_product->setText(photometry ? photometry->product.simplified().left(longestText) : QString());
    m_maker->setText(photometry ? photometry->maker.simplified().left(longestText) : QString());
    for (QLabel* label : {m_product, m_maker})
        label->setHidden(label->text().isEmpty());
    m_diagram->setHidden(!photometry);
    m_figures->setHidden(!photometry);
    if (!photometry)
        return;

    const double gain = photometry->flux > 0 ? lumens / photometry->flux : 0;
    const auto figure = [](double value, const char* unit) { return numberText(roundedToDigits(value, 4), unit); };
    QStringList lines{figure(lumens, "lm")};
    if (watts > 0)
        lines << figure(watts, "W") << figure(std::round(lumens / watts), "lm/W");
    else
        lines << "No watts stated";
    lines << figure(gain * photometry->peak(), "cd peak");
    if (photometry->temperature > 0)
        lines << figure(photometry->temperature, "K");
    if (photometry->cri > 0)
        lines << "CRI " + figure(photometry->cri, "");
    m_figures->setText(lines.join('\n'));
    m_diagram->setCurves(polarCurvesOf(*photometry, gain));
}

} // namespace

Companion* newPhotometryCard(Document& document, const Binding& binding)
{
    return new PhotometryCard(document, binding);
}

} // namespace lampwright
