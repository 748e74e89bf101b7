#include "ui/mixer/mixer.h"

#include "render/scene/item_kinds.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/mixer/channel_strip.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/color_button.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QDockWidget>
#include <QMouseEvent>
#include <QToolTip>
#include <QTreeView>

namespace lampwright {
namespace {

class MixerView : public QTreeView {
public:
    MixerView(Document& document, MixerModel& model);

    QSize sizeHint() const override { return {220, 200}; }

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// A fader moves by as much as the pointer does, so that taking hold of one changes nothing.
    struct FaderDrag {
        int row = 0;
        double lastX = 0;
        double level = 0;
        double most = 1;
        MixerModel::Fader fader; ///< Set once it has moved.
    };

    StripParts partsAt(const QModelIndex& index) const { return {visualRect(index), m_model.channel(index.row())}; }
    QString helpAt(const QPoint& position) const;
    void selectLightsOf(int row, bool adds);
    void dropDrag();

    Document& m_document;
    MixerModel& m_model;
    std::optional<FaderDrag> m_drag;
};

MixerView::MixerView(Document& document, MixerModel& model) : m_document(document), m_model(model)
{
    setObjectName("mixer");
    setAccessibleName("Faders");
    setModel(&model);
    setItemDelegate(new ChannelStrip(model, this));
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setMouseTracking(true);
    setViewportMargins(0, 4, 0, 0);
    connect(&model, &QAbstractItemModel::modelReset, this, [this] { m_drag.reset(); });
}

bool MixerView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool isOurs = (key->key() == Qt::Key_M || key->key() == Qt::Key_S) && key->modifiers() == Qt::NoModifier;
        if (m_drag || isOurs) {
            event->accept();
            return true;
        }
    } else if (event->type() == QEvent::Hide || event->type() == QEvent::WindowDeactivate) {
        dropDrag();
    }
    return QTreeView::event(event);
}

bool MixerView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QTreeView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), helpAt(help->pos()), this);
    return true;
}

QString MixerView::helpAt(const QPoint& position) const
{
    const QModelIndex index = indexAt(position);
    if (!index.isValid())
        return {};
    const StripParts parts = partsAt(index);
    if (parts.swatch.contains(position))
        return "Colour";
    if (parts.mute.contains(position))
        return "Mute  (M)\nSwitches it off in the project.";
    if (parts.solo.contains(position))
        return index.row() == 0 ? "End Solo"
                                : "Solo  (S)\nShows it alone, and leaves the project as it is. Ctrl-click for several.";
    return "Drag to dim, finely with Shift. Double-click to type a level; click to select.";
}

void MixerView::keyPressEvent(QKeyEvent* event)
{
    const int row = currentIndex().row();
    const int key = event->key();
    if (m_drag) {
        if (key == Qt::Key_Escape)
            dropDrag();
    } else if (row >= 0 && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        const double level = m_model.stateOf(row).level;
        const double step = (event->modifiers() & Qt::ShiftModifier ? 0.01 : 0.05) * (key == Qt::Key_Left ? -1 : 1);
        m_model.setLevel(row, std::clamp(roundedToStep(level + step, 0.01), 0.0, std::max(level, 1.0)));
    } else if (row >= 0 && key == Qt::Key_M) {
        m_model.toggleMute(row);
    } else if (row >= 0 && key == Qt::Key_S) {
        m_model.toggleSolo(row, false);
    } else if (row >= 0 && state() != EditingState && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        edit(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void MixerView::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (m_drag)
        dropDrag();
    if (event->button() != Qt::LeftButton || !index.isValid())
        return;
    setCurrentIndex(index);
    const int row = index.row();
    const StripParts parts = partsAt(index);
    if (parts.fold.contains(event->pos())) {
        m_model.toggleFolded(row);
    } else if (parts.swatch.contains(event->pos())) {
        pickColor(*window(), m_document, m_model.colorOf(row));
    } else if (parts.mute.contains(event->pos())) {
        m_model.toggleMute(row);
    } else if (parts.solo.contains(event->pos())) {
        m_model.toggleSolo(row, event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier));
    } else {
        const double level = m_model.stateOf(row).level;
        m_drag = FaderDrag{row, event->position().x(), level, std::max(level, 1.0)};
    }
}

void MixerView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && partsAt(index).fader.contains(event->pos()))
        edit(index);
    else
        mousePressEvent(event);
}

void MixerView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        const QModelIndex index = indexAt(event->pos());
        const bool isOnFader = index.isValid() && partsAt(index).fader.contains(event->pos());
        viewport()->setCursor(isOnFader ? Qt::SizeHorCursor : Qt::ArrowCursor);
        return;
    }
    const double x = event->position().x();
    if (!m_drag->fader) {
        constexpr double slack = 3;
        if (std::abs(x - m_drag->lastX) < slack)
            return;
        m_drag->fader = m_model.faderOf(m_drag->row);
        m_document.beginGesture(m_model.faderText(m_drag->row));
    }
    const bool isFine = event->modifiers().testFlag(Qt::ShiftModifier);
    const double travel = (x - std::exchange(m_drag->lastX, x)) / partsAt(m_model.index(m_drag->row)).fader.width();
    m_drag->level = std::clamp(m_drag->level + travel * m_drag->most * (isFine ? 0.1 : 1), 0.0, m_drag->most);
    m_document.preview(m_drag->fader(roundedToStep(m_drag->level, isFine ? 0.001 : 0.01)));
}

void MixerView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<FaderDrag> drag = std::exchange(m_drag, {});
    if (drag && drag->fader)
        m_document.commitGesture();
    else if (drag)
        selectLightsOf(drag->row, event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier));
}

void MixerView::selectLightsOf(int row, bool adds)
{
    std::vector<Id> ids = adds ? m_document.selection() : std::vector<Id>();
    std::ranges::copy(m_model.idsOf(row), std::back_inserter(ids));
    m_document.select(ids);
}

void MixerView::dropDrag()
{
    if (const std::optional<FaderDrag> drag = std::exchange(m_drag, {}); drag && drag->fader)
        m_document.cancelGesture();
}

void MixerView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    paintEmptyNote(*this, "Each light and group gets a fader here.");
}

void showSoloIn(Viewport& viewport, MixerModel& model)
{
    // Metering a soloed light would bring it up to the brightness of them all, and hide how much it gives.
    const auto heldExposure = std::make_shared<std::optional<double>>();
    QObject::connect(&model, &MixerModel::soloChanged, &viewport, [&viewport, &model, heldExposure] {
        if (model.soloCount() == 0)
            heldExposure->reset();
        else if (!*heldExposure)
            *heldExposure = viewport.shownExposure();
        viewport.refresh();
        viewport.update();
    });
    QObject::connect(&viewport, &Viewport::aboutToRequest, &model, [&model, heldExposure](FrameRequest& request) {
        model.applySolo(request.scene.lights);
        if (!request.scene.camera.exposure)
            request.scene.camera.exposure = *heldExposure;
    });
    QObject::connect(&viewport, &Viewport::aboutToPaint, &model, [&model](Overlay& overlay) {
        if (model.soloCount() > 0)
            overlay.label({overlay.projection().size.x / 2, 36}, "Solo: " + counted(model.soloCount(), "light"),
                          theme::meter, Qt::AlignHCenter | Qt::AlignTop);
    });
}

} // namespace

void installMixer(Workbench& workbench)
{
    Document& document = workbench.document();
    auto* model = new MixerModel(document, &workbench);
    QDockWidget* dock = workbench.addDock("Mixer", new MixerView(document, *model), Qt::LeftDockWidgetArea);
    showSoloIn(workbench.viewport(), *model);

    const MenuEntry showMixer{"Mi&xer", "mixer", {"Ctrl+M"}, "A fader for each light and group."};
    workbench.addToToolBar(ToolBarSection::Camera,
                           workbench.addCommand(MenuSection::ToolsDesign, showMixer, [dock] { bringForward(dock); }));
    QAction* solo = workbench.addCommand(
        MenuSection::EditItems, {"S&olo", "", {"Shift+T"}, "Shows the selected lights alone, or ends the solo."},
        [&document, model] {
            model->toggleSolo(selectableIds({.lights = extractItems(document.scene(), document.selection()).lights}));
        });
    solo->setCheckable(true);
    const auto follow = [solo, model] { solo->setChecked(model->soloCount() > 0); };
    QObject::connect(model, &MixerModel::soloChanged, solo, follow);
    QObject::connect(solo, &QAction::triggered, solo, follow);
}

} // namespace lampwright
