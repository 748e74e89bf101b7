#include "ui/meters/meter_details.h"

#include "render/design/exposure.h"
#include "render/scene/flash.h"
#include "render/trace/figure.h"
#include "render/trace/meter_ratio.h"
#include "ui/meters/aperture_button.h"
#include "ui/meters/live_meters.h"
#include "ui/meters/preset_box.h"
#include "ui/widgets/panel_table.h"
#include "ui/widgets/property_editor.h"
#include "ui/widgets/small_parts.h"
#include "ui/widgets/verdict_text.h"
#include "ui/window/workbench.h"

#include <QGridLayout>
#include <QLabel>
#include <QSettings>

namespace lampwright {
namespace {

QLabel* figureLabel(const char* name, const char* role = "")
{
    QLabel* label = plainLabel({}, role);
    label->setObjectName(name);
    label->setIndent(0);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return label;
}

template <typename AnyScene>
auto* meterInFocus(AnyScene& scene, const LiveMeters& meters)
{
    return findById(scene.meters, meters.focus() ? meters.focus()->meter.id : 0);
}

/// One row of the panel's table, for the part of the meter in focus that `ownerIn` gives.
template <typename Owner, typename OwnerIn>
Binding focusBinding(const LiveMeters& meters, const QString& key, const OwnerIn& ownerIn)
{
    const PanelRow<Owner>& row = *std::ranges::find(panelRowsOf<Owner>(), key, &PropertyInfo::key);
    const auto reader = [&](const std::function<Value(const Owner&)>& read) {
        return [&meters, read, ownerIn](const Scene& scene, size_t) {
            const Meter* meter = meterInFocus(scene, meters);
            return read(meter ? ownerIn(*meter) : Owner());
        };
    };
    return {row,
            "meters." + key,
            {},
            row.absentText,
            1,
            reader(row.get),
            reader(row.fallback),
            [&meters, &row, ownerIn](Scene& scene, size_t, const Value& value) {
                if (Meter* meter = meterInFocus(scene, meters))
                    row.set(ownerIn(*meter), value);
            }};
}

/// All but the mean, which stands above them.
QString lesserFiguresText(const LiveReading& live)
{
    QStringList parts;
    for (const Figure& figure : figuresOf(live.reading, live.meter.target))
        if (figure.kind != &figures::mean)
            parts << figure.kind->label + (' ' + figure.text());
    return parts.join("  ·  ");
}

QString ratioText(double ratio)
{
    return MeterRatio{.ratio = ratio}.text(QLocale());
}

/// The part of the mean in focus that flashes give.
double flashLuxOf(const MeterReport& report, const Scene& scene)
{
    double lux = 0;
    for (const Light& light : scene.lights)
        if (flashOf(light))
            if (const auto share = std::ranges::find(report.shares, light.id, &LightShare::light);
                share != report.shares.end())
                lux += share->lux;
    return lux;
}

/// The two selected meters, the brighter first; or else the one in focus and its partner, the lit side first.
std::optional<MeterRatio> ratioOfSides(const LiveMeters& meters, const Document& document)
{
    const LiveReading* focus = meters.focus();
    std::vector<const LiveReading*> pair;
    for (const LiveReading& live : meters.report().readings)
        if (document.isSelected(live.meter.id))
            pair.push_back(&live);
    std::ranges::sort(pair, std::greater(), [](const LiveReading* live) { return live->reading.mean; });
    for (const LiveReading& other : meters.report().readings) {
        if (pair.size() != 2 && !focus->meter.against.isEmpty() && focus->meter.against == other.meter.name)
            pair = {focus, &other};
        if (pair.size() != 2 && !other.meter.against.isEmpty() && other.meter.against == focus->meter.name)
            pair = {&other, focus};
    }
    if (pair.size() != 2)
        return {};
    return ratioBetween(pair[0]->meter, pair[0]->reading, pair[1]->meter, pair[1]->reading);
}

/// Starts at what was last chosen.
void rememberChoice(QComboBox* box, const QString& key, const QString& usual)
{
    box->setObjectName("meters." + key);
    box->setCurrentText(QSettings().value("meters/" + key, usual).toString());
    QObject::connect(box, &QComboBox::currentTextChanged, box,
                     [key](const QString& text) { QSettings().setValue("meters/" + key, text); });
}

} // namespace

MeterDetails::MeterDetails(Workbench& workbench, const LiveMeters& meters)
    : m_document(workbench.document()),
      m_meters(meters),
      m_grid(new QGridLayout),
      m_mean(figureLabel("meters.mean")),
      m_verdict(figureLabel("meters.verdict")),
      m_spread(figureLabel("meters.spread")),
      m_presets(new PresetBox),
      m_iso(new QComboBox),
      m_shutter(new QComboBox),
      m_exposure(figureLabel("meters.exposure")),
      m_aperture(new ApertureButton(workbench)),
      m_ratio(figureLabel("meters.ratio")),
      m_compared(figureLabel("meters.compared", "muted")),
      m_sides(figureLabel("meters.sides")),
      m_sidesTitle(plainLabel("Sides", "muted")),
      m_shares(new FigureTable("meters.shares", {{"Light"}, {"lx", 46}, {"%", 34}, {"Stops", 44}}))
{
    m_shares->setAccessibleName("Each light's share");
    QFont large = font();
    large.setPixelSize(22);
    large.setWeight(QFont::DemiBold);
    m_mean->setFont(large);
    m_grid->setContentsMargins(3, 4, 3, 4);
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(3);
    m_grid->setColumnStretch(1, 1);
    for (QLabel* label : {m_mean, m_spread, m_verdict})
        m_grid->addWidget(label, m_grid->rowCount(), 0, 1, 2);
    addTargetRows();
    addCameraRows();
    m_shares->setMinimumHeight(92);
    m_shares->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_shares->setToolTip("Each light's share of the mean, and how many stops it lies under the strongest.");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 0, 7, 0);
    column->setSpacing(0);
    column->addLayout(m_grid);
    column->addWidget(m_shares, 1);

    connect(m_shares, &QAbstractItemView::clicked, this,
            [this](const QModelIndex& index) { m_document.select({m_meters.report().shares.at(index.row()).light}); });
    connect(&m_document, &Document::sceneChanged, this, &MeterDetails::refreshTarget);
    connect(&m_document, &Document::selectionChanged, this, &MeterDetails::refreshCamera);
}

void MeterDetails::addRow(const QString& title, QWidget* field)
{
    const int row = m_grid->rowCount();
    m_grid->addWidget(plainLabel(title, "muted"), row, 0);
    m_grid->addWidget(field, row, 1);
}

void MeterDetails::addTargetRows()
{
    m_grid->setRowMinimumHeight(m_grid->rowCount(), 6);
    m_presets->setObjectName("meters.preset");
    addRow("Target", m_presets);
    connect(m_presets, &QComboBox::activated, this, [this] {
        m_document.edit("Change Target", [this](Scene& scene) {
            if (Meter* meter = meterInFocus(scene, m_meters))
                m_presets->applyTo(meter->target);
        });
    });
    const auto targetOf = [](auto& meter) -> auto& { return meter.target; };
    const auto itself = [](auto& meter) -> auto& { return meter; };
    for (const auto& [title, binding] : {std::pair{"Mean", focusBinding<MeterTarget>(m_meters, "lux", targetOf)},
                                         {"Uniformity", focusBinding<MeterTarget>(m_meters, "uniformity", targetOf)},
                                         {"Maintenance", focusBinding<Meter>(m_meters, "maintenance", itself)}})
        addRow(title, m_editors.emplace_back(new PropertyEditor(m_document, binding)));
}

void MeterDetails::addCameraRows()
{
    for (const int iso : {50, 64, 100, 125, 160, 200, 320, 400, 500, 640, 800, 1250, 1600, 2500, 3200, 6400, 12800})
        m_iso->addItem(QString("ISO %1").arg(iso), iso);
    for (const int seconds : {30, 15, 8, 4, 2, 1})
        m_shutter->addItem(QString("%1 s").arg(seconds), seconds);
    for (const int parts : {2, 4, 8, 15, 30, 48, 50, 60, 100, 125, 160, 200, 250, 500, 1000, 2000, 4000, 8000})
        m_shutter->addItem(QString("1/%1 s").arg(parts), 1.0 / parts);
    rememberChoice(m_iso, "iso", "ISO 400");
    rememberChoice(m_shutter, "shutter", "1/60 s");

    auto* settings = new QWidget;
    auto* row = new QHBoxLayout(settings);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (QComboBox* box : {m_iso, m_shutter}) {
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(box);
        connect(box, &QComboBox::currentIndexChanged, this, &MeterDetails::refreshCamera);
    }
    m_ratio->setToolTip("Of the two selected lights, or else the two strongest here.");
    m_exposure->setToolTip("As an incident-light meter with a flat diffuser reads the mean.");
    m_grid->setRowMinimumHeight(m_grid->rowCount(), 6);
    addRow("Camera", settings);
    addRow("Exposure", m_exposure);
    m_grid->addWidget(m_aperture, m_grid->rowCount(), 0, 1, 2);
    addRow("Ratio", m_ratio);
    m_grid->addWidget(m_compared, m_grid->rowCount(), 1);
    m_sides->setToolTip("Of the two selected meters, or else this one and the one that it is set against.");
    m_grid->addWidget(m_sidesTitle, m_grid->rowCount(), 0);
    m_grid->addWidget(m_sides, m_grid->rowCount() - 1, 1);
}

void MeterDetails::refresh()
{
    m_shares->setRows(m_meters.report().shares.size(), [this](size_t index) { return shareAt(index); });
    const LiveReading* live = m_meters.focus();
    if (!live)
        return;
    const MeterReading& reading = live->reading;
    const bool settled = m_meters.isSettled(*live);
    m_mean->setText((settled ? "" : "≈ ") + meanText(live->meter, reading) + " lx");
    m_spread->setText(live->meter.size ? lesserFiguresText(*live) : "At one point");
    const VerdictText verdict = verdictTextOf(live->meter, reading, settled);
    m_verdict->setText(verdict.reason);
    m_verdict->setToolTip(verdict.reason);
    if (const QString style = "QLabel { color: " + verdict.color.name() + " }"; style != m_verdict->styleSheet())
        m_verdict->setStyleSheet(style);
    refreshTarget();
    refreshCamera();
}

void MeterDetails::refreshTarget()
{
    const Meter* meter = meterInFocus(m_document.scene(), m_meters);
    if (!meter)
        return;
    m_presets->follow(meter->target);
    for (PropertyEditor* editor : m_editors)
        editor->refresh();
}

void MeterDetails::refreshCamera()
{
    const LiveReading* live = m_meters.focus();
    if (!live)
        return;
    refreshSides();
    const double seconds = m_shutter->currentData().toDouble();
    const double flashLux = flashLuxOf(m_meters.report(), m_document.scene());
    const double lux = luxAtShutter(live->reading.mean, flashLux, seconds);
    m_aperture->offer(live->reading.mean, flashLux, m_meters.isSettled(*live), seconds);
    const double aperture = fNumber(lux, m_iso->currentData().toDouble(), seconds);
    m_exposure->setText(lux < negligibleLux ? "No light"
                                            : QString("f/%L1  ·  EV₁₀₀ %L2")
                                                  .arg(aperture, 0, 'f', aperture < 9.95 ? 1 : 0)
                                                  .arg(exposureValue(lux, 100), 0, 'f', 1));

    const std::vector<LightShare>& shares = m_meters.report().shares;
    const auto pair = lightsToCompare(shares, m_document.selection());
    const bool comparable = pair && pair->second.lux >= negligibleLux;
    m_ratio->setText(comparable ? ratioText(pair->first.lux / pair->second.lux) : "Needs two lights");
    m_compared->setText(comparable ? pair->first.name + " to " + pair->second.name : QString());
}

void MeterDetails::refreshSides()
{
    const std::optional<MeterRatio> sides = ratioOfSides(m_meters, m_document);
    m_sides->setVisible(sides.has_value());
    m_sidesTitle->setVisible(sides.has_value());
    if (sides)
        m_sides->setText((sides->settled && !m_meters.isLate() ? "" : "≈ ") + sides->text(QLocale()));
}

FigureTable::Row MeterDetails::shareAt(size_t index) const
{
    const std::vector<LightShare>& shares = m_meters.report().shares;
    const LightShare& share = shares[index];
    if (share.lux < negligibleLux)
        return {{share.name, "0"}, {}, true};
    const QLocale locale;
    const double stops = std::log2(shares.front().lux / share.lux);
    return {{share.name, amountText(share.lux),
             locale.toString(100 * share.lux / m_meters.focus()->reading.mean, 'f', 0),
             stops < 0.05 ? "0" : "−" + locale.toString(stops, 'f', 1)}};
}

} // namespace lampwright
