#include "ui/main_window.h"

#include "ui/cameras/cameras.h"
#include "ui/cues/cues.h"
#include "ui/daylight/daylight_dock.h"
#include "ui/daylight/skies.h"
#include "ui/daylight/sun_path.h"
#include "ui/editing/add_commands.h"
#include "ui/editing/edit_commands.h"
#include "ui/explain/explain.h"
#include "ui/gaps/gaps.h"
#include "ui/help/help_commands.h"
#include "ui/layouts/layouts.h"
#include "ui/library/gobos.h"
#include "ui/library/library_dock.h"
#include "ui/library/luminaire_commands.h"
#include "ui/looks/looks.h"
#include "ui/meters/meters.h"
#include "ui/mixer/mixer.h"
#include "ui/outliner/outliner.h"
#include "ui/plans/plans.h"
#include "ui/project/file_commands.h"
#include "ui/project/model_import.h"
#include "ui/project/pack.h"
#include "ui/project/panorama_export.h"
#include "ui/project/picture_export.h"
#include "ui/project/project.h"
#include "ui/project/report_export.h"
#include "ui/project/rig_export.h"
#include "ui/project/show_export.h"
#include "ui/properties/properties_panel.h"
#include "ui/rooms/rooms.h"
#include "ui/start/start.h"
#include "ui/studio/studio.h"
#include "ui/views/bounce.h"
#include "ui/views/cursor_reading.h"
#include "ui/views/false_color.h"
#include "ui/views/haze_switch.h"
#include "ui/views/work_light.h"
#include "ui/window/view_commands.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QScreen>
#include <QSettings>

namespace lampwright {
namespace {

constexpr const char* windowGeometryKey = "window/geometry";
constexpr const char* windowLayoutKey = "window/layout";

} // namespace

MainWindow::MainWindow(Document& document) : Workbench(document), m_project(new Project(*this))
{
    installFileCommands(*this, *m_project);
    installModelImport(*this);
    installPlans(*this);
    installGaps(*this);
    installPictureExport(*this, *m_project);
    installShowExport(*this, *m_project);
    installPanoramaExport(*this, *m_project);
    installRigExport(*this, *m_project);
    installReportExport(*this, *m_project);
    installPack(*this, *m_project);
    installEditCommands(*this);
    installAddCommands(*this);
    installSkies(*this);
    installStudio(*this);
    installViewCommands(*this);
    installFalseColor(*this);
    installBounce(*this);
    installHazeSwitch(*this);
    installOutliner(*this);
    installLibrary(*this);
    installLuminaires(*this);
    installGoboDrop(*this);
    installSunPath(*this);
    installDaylightDock(*this);
    installMeters(*this);
    installRooms(*this);
    installCursorReading(*this);
    installProperties(*this);
    installLayouts(*this);
    installMixer(*this);
    installCues(*this);
    installLooks(*this);
    installCameras(*this);
    installWorkLight(*this);
    installExplain(*this);
    installHelpCommands(*this);
    installStart(*this, {[this](const QString& path) { m_project->open(path); },
                         [this] { return m_project->origin().name; }, recentFiles});
    restoreLayout();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(project().close());
    QSettings settings;
    settings.setValue(windowGeometryKey, saveGeometry());
    settings.setValue(windowLayoutKey, saveState());
}

void MainWindow::restoreLayout()
{
    // Left to itself, this stack of tabs takes half of a small screen.
    resizeDocks({findChild<QDockWidget*>("Outliner")}, {300}, Qt::Horizontal);
    addCommand(MenuSection::WindowLayout, {"&Reset Layout"}, [this, initial = saveState()] { restoreState(initial); });
    const QSettings settings;
    if (!restoreGeometry(settings.value(windowGeometryKey).toByteArray())) {
        const QSize titleBar(0, 32);
        resize(QSize(1600, 960).boundedTo(screen()->availableSize() - titleBar));
    }
    restoreState(settings.value(windowLayoutKey).toByteArray());
}

} // namespace lampwright
